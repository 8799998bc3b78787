"""Where a sentence ends, in any script."""

from collections.abc import Collection, Iterator
from itertools import pairwise

import regex

from multitext.checks.findings import compiled
from multitext.languages.codes import script_of

# Unicode leaves out the Tibetan shad and the Khmer khan, and counts the Myanmar comma in.
ENDS = r"[\p{Sentence_Terminal}།༎។៕--၊]"
GREEK_QUESTION_MARKS = ";\u037e"
OWN_FULL_STOP = regex.compile("[।॥᱾᱿。።။۔։។།꯫]")
"""Where a text has one of these, a dot only marks an abbreviation."""
NEEDS_NO_SPACE = regex.compile("[。！？।॥᱾᱿።။។།]")
CLOSING = r"""(?:[\p{Pe}\p{Pf}"']|\s[»›](?!\p{L})|[“‘«](?!\S))*"""
LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\p{N}.]{0,20}")
INITIALS = regex.compile(r"\p{Lu}\p{M}*|(?:\p{L}\p{M}*\.)+\p{L}\p{M}*|\p{Lu}\p{Ll}\.\p{Lu}")
NEXT_LETTER = regex.compile(r"[^\p{L}\p{N}]{0,20}([\p{L}\p{N}])")
NUMBERING = regex.compile(r"\s*\p{N}{1,3}")

# Titles travel with names into other languages, so one list serves them all.
ABBREVIATIONS = frozenset({
    "Capt", "Col", "Dr", "Dra", "Gen", "Gov", "Jr", "Lt", "MM", "Mgr", "Mlle", "Mme", "Mr", "Mrs",
    "Ms", "Mt", "Prof", "Rev", "Sen", "Sgt", "Sr", "Sra", "Srta", "St", "Ste", "cf", "vs",
})  # fmt: skip
BEFORE_NUMBERS = frozenset({"approx", "art", "av", "c", "ca", "fig", "no", "p", "pp", "vol"})


def sentences_of(
    text: str, language: str, also: str = "", abbreviations: Collection[str] = ()
) -> list[str]:
    """The sentences with the space after each, so that together they are the text."""
    cuts = [0, *_cuts(text, language, also, abbreviations), len(text)]
    return [text[start:stop] for start, stop in pairwise(cuts)]


def _cuts(text: str, language: str, also: str, abbreviations: Collection[str]) -> Iterator[int]:
    more = also + (GREEK_QUESTION_MARKS if script_of(language) == "Grek" else "")
    signs = "".join(rf"\U{ord(each):08x}" for each in more)
    ending = compiled(rf"(?V1)(?P<signs>[{ENDS}{signs}]+(?: །)?){CLOSING}(?P<space>\s*)")
    has_own_stop = OWN_FULL_STOP.search(text)
    start = 0
    for end in ending.finditer(text):
        following = NEXT_LETTER.match(text, end.end())
        if not (following and (end["space"] or NEEDS_NO_SPACE.search(end["signs"]))):
            continue
        if following[1].islower() and end["signs"][-1] not in also:
            continue
        if end["signs"] == "." and (
            has_own_stop
            or NUMBERING.fullmatch(text, start, end.start())
            or _is_abbreviation(text, end.start(), following[1], abbreviations)
        ):
            continue
        if NEXT_LETTER.match(text, start, end.start()):
            start = end.end()
            yield start


def _is_abbreviation(text: str, dot: int, following: str, abbreviations: Collection[str]) -> bool:
    word = LAST_WORD.findall(text, max(0, dot - 20), dot)[0]
    return (
        word in ABBREVIATIONS
        or word in abbreviations
        or bool(INITIALS.fullmatch(word))
        or (following.isdigit() and word.lower() in BEFORE_NUMBERS)
    )
