"""Named, immutable releases of a project."""
