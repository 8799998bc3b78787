"""Sample projects for `multitext serve --demo`."""
