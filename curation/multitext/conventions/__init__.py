"""How an organization writes each language: its own edits to the rules of the checks."""
