"""Mend texts and drop bad rows, step by step. A step is one class and one line in `recipes`."""
