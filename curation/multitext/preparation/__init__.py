"""The corpus tools as jobs on datasets."""
