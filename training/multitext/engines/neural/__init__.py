"""What every neural system shares: the training loop, its data and the search."""
