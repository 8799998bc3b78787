"""Multi-way corpora: segments, and their texts in each language."""
