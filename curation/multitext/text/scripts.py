"""Which script a text is written in."""

from contextlib import suppress

import regex
from babel import Locale

# ISO 15924 codes that stand for several of Unicode's scripts, or for a style of one.
UNICODE_SCRIPTS = {"Hans": "Hani", "Hant": "Hani", "Jpan": "Hani Hira Kana", "Kore": "Hang Hani"}
UNDETERMINED = "Zyyy"
LETTER = regex.compile(r"\p{L}")


def is_written_in(script: str, text: str) -> bool:
    """False when a text has letters and fewer than one in five of them are of the script."""
    if script == UNDETERMINED:
        return True
    names = UNICODE_SCRIPTS.get(script, script).split()
    try:
        own = regex.findall("|".join(rf"\p{{Script={name}}}" for name in names), text)
    except regex.error:  # a script that Unicode does not encode has no letters to look for
        return True
    return len(own) * 5 >= len(LETTER.findall(text))


def main_script(text: str) -> str:
    """The ISO 15924 code of the script to which most of a text's letters belong."""
    counts = {}
    for script in Locale("en").scripts:
        with suppress(regex.error):
            counts[script] = len(regex.findall(rf"(?=\p{{L}})\p{{Script={script}}}", text))
    return str(max(counts, key=counts.__getitem__))
