"""The server, and what keeps it answering under load and through outages."""
