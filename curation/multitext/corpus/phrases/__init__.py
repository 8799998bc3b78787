"""Word alignment, and the word and phrase translations that follow from it."""
