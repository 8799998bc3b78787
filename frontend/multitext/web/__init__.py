"""The pages around the workspace."""
