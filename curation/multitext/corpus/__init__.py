"""Tools that measure corpora."""
