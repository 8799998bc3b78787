"""The page on which members translate and review."""
