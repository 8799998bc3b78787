"""The REST API of organizations, and the base of every other endpoint."""
