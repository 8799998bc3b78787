"""Checks of a text against the rules of its language, and their fixes."""
