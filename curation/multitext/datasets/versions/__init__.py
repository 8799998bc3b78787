"""New versions of a dataset: what they would change, and how they are stored."""
