"""One function per state change. Each owns its transaction and its permission check."""
