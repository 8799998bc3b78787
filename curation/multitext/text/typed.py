"""Text that a person typed."""

import re
import unicodedata

import regex

MAX_LENGTH = 30_000
"""Characters in one text, typed or imported: pages of prose, and it still fits an Excel cell."""

LINE_BREAKS = re.compile("[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]+")
VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Cf}]")


def clean_typed(text: str) -> str:
    """Compose, trim and put on one line. Never NFKC, which would drop what scripts depend on."""
    return unicodedata.normalize("NFC", LINE_BREAKS.sub(" ", text)).strip()


def is_blank(text: str) -> bool:
    return not VISIBLE.search(text)
