"""Split a corpus into train, dev and test, which share no sentence."""
