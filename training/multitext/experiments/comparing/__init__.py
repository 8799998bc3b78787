"""Systems side by side. The web process imports only `files`."""
