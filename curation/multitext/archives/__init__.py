"""All of an organization's data, in one file."""
