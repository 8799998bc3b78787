"""The REST API of projects, and of the work done in them."""
