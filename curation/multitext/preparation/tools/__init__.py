"""Each corpus tool as the site offers it."""
