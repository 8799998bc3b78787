"""One function for each change of state."""
