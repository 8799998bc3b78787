"""Read an entry as printed dictionaries write it."""

import regex

PARTS = regex.compile(r"[,;،؛߸()\[\]]")
REPEAT = regex.compile(r"(?<![\p{L}\p{M}])[-–~](?!\p{L})")
LABELS = regex.compile(r"(?:\s+(?:\S+\.|\p{Ll}))+$")
LEADING_LABEL = regex.compile(r"^\p{Ll}+\.\s*")
SHARED_LETTERS = 3


def headwords(entry: str) -> set[str]:
    """The phrases that an entry is about.

    `paysan, anne` and `blottir (se)` give their first part, `voeu, pl.voeux` gives both forms,
    `redent constr.` loses its label, and the dash in `fer ( de - )` repeats the headword.
    """
    parts = [part.strip() for part in PARTS.split(entry) if part.strip()]
    if not parts:
        return set()
    first, *others = parts
    head = LABELS.sub("", REPEAT.sub("", first).strip())
    found = {first, head}
    for part in others:
        variant = LEADING_LABEL.sub("", part)
        if REPEAT.search(part):
            found.add(REPEAT.sub(lambda _: f" {head} ", part))
        elif variant[:SHARED_LETTERS] == head[:SHARED_LETTERS]:
            found.add(variant)
    return found
