"""Wires the packages together: settings, URLs, ASGI, Celery and the command."""
