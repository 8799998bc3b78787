"""The interface's own strings as a dataset, and a finished project as a catalog to contribute."""
