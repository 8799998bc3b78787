"""Rates, statements and closed months."""
