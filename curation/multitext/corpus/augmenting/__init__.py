"""Synthetic rows for training."""
