"""Text that models make of a corpus. Each function has the shape of a corpus tool."""
