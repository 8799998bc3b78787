"""Finished segments, ranked by how badly they fit a model."""
