"""Figures and plots that say what a corpus holds."""
