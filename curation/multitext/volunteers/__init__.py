"""Projects that anyone with a link can join."""
