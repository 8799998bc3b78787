"""The reports, whole and in the shapes that the command line prints with `--json`."""
