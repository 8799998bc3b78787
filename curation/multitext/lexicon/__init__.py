"""Word and phrase translations, and completions, learned from an organization's pairs."""
