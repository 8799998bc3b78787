"""Corpus tools that use a model. Their `run` imports it, which the server must not."""
