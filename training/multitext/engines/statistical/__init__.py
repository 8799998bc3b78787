"""Systems that count: the phrase-based one, and the word-by-word baseline."""
