"""Translations done elsewhere come into a project, with their authors and their rounds."""
