"""Where things lie in a release's folder."""

CARD = "README.md"
LICENCE = "LICENSE"
CHECKSUMS = "SHA256SUMS"
TEXTS = "texts"
EDITS = "edits"
SEGMENTS = "segments.jsonl"
