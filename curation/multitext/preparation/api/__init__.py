"""The corpus tools in the API."""
