"""Work that comes and goes as files."""
