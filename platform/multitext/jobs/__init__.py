"""Background work with progress, a log and a result."""
