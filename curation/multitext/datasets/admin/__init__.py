"""Datasets in Django admin."""

from multitext.datasets.admin import datasets, texts

__all__ = ["datasets", "texts"]
