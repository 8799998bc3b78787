"""What text is, wherever it comes from."""
