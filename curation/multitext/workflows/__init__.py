"""Projects, and the rounds of human work that take each segment to its final text."""
