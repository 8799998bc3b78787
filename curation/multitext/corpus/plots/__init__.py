"""Plots as SVG with real text, which a browser shapes in any script and direction."""
