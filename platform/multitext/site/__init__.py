"""Wires the packages together: settings, URLs, ASGI, the workers and the command."""
