"""Datasets in Django admin."""

from multitext.datasets.admin import datasets, imports, texts

__all__ = ["datasets", "imports", "texts"]
