"""The conventions that a language has until an organization edits them."""

from dataclasses import replace
from typing import Any

import regex

from multitext.checks.conventions import Conventions
from multitext.languages.codes import script_of
from multitext.text.scripts import UNICODE_SCRIPTS


def _span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


def _pairs(typed: str, meant: str) -> dict[str, str]:
    return dict(zip(typed, meant, strict=True))


ARABIC_SIGNS = {",": "\u060c", ";": "\u061b", "?": "\u061f"}
PERSIAN_LETTERS = {"\u064a": "\u06cc", "\u0643": "\u06a9"}  # yeh and kaf
WESTERN_SIGNS = {arabic: western for western, arabic in ARABIC_SIGNS.items()}
CYRILLIC_TWINS, LATIN_TWINS = "аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX"

NKO = {
    "look_alikes": {
        **ARABIC_SIGNS,
        **_pairs("\u060c,!", "\u07f8\u07f8\u07f9"),  # comma and exclamation mark
        **_pairs("'’‘", "\u07f4\u07f4\u07f5"),  # the high and the low apostrophe
        **_pairs("\u0304\u0303\u0307\u0302\u0308", "\u07eb\u07ec\u07ed\u07ee\u07f3"),  # tones
        "\u0640": "\u07fa",  # tatweel for lajanyalan
    },
    # Most writers put a space before the comma and some do not, so neither is a finding.
    "no_space_before": ".",
    "space_after": "\u07f8",
    "no_space_after": "",
    "shortest_percent": 45,
    "palette": (
        *_span(0x7EB, 0x7F5),
        *"\u07f8\u07f9\u061f\u061b\u07fa\u07f7",
        *_span(0x7C0, 0x7E7),
    ),
}
ADLAM = {
    "look_alikes": {**_pairs(",;?", "\u2e41\u204f\u061f"), **_pairs("'’", "\U0001e94b" * 2)},
    "no_space_before": "\u2e41.)",
    "space_after": "\u2e41",
    "palette": (
        *_span(0x1E944, 0x1E94B),
        *"\u2e41\u204f\u061f\U0001e95e\U0001e95f",
        *_span(0x1E950, 0x1E959),
        *_span(0x1E922, 0x1E943),
        *_span(0x1E900, 0x1E921),
    ),
}
TIFINAGH = {
    "look_alikes": {**WESTERN_SIGNS, **_pairs("ʷOEI", "ⵯⵔⴹⵏ")},
    "shortest_percent": 45,
    "palette": tuple("ⵯⴰⴱⴳⴷⴹⴻⴼⴽⵀⵃⵄⵅⵇⵉⵊⵍⵎⵏⵓⵔⵕⵖⵙⵚⵛⵜⵟⵡⵢⵣⵥⴶⵂⵆⵈⵌⵐⵑⵒⵗⵘⵠⵤⵦⵧ"),
}
OL_CHIKI = {
    "look_alikes": _pairs("।|॥", "᱾᱾᱿"),
    "palette": (*_span(0x1C78, 0x1C7F), *_span(0x1C50, 0x1C77)),
}
ARABIC = {
    "look_alikes": ARABIC_SIGNS,
    "no_space_before": "\u060c.)",
    "space_after": "\u060c",
    "shortest_percent": 40,  # short vowels are not written
    "palette": (*ARABIC_SIGNS.values(), *"«»", *_span(0x64B, 0x652), *"ءأإآؤئپچژڤگݣڭ\u200c"),
}
PERSIAN = {"look_alikes": ARABIC_SIGNS | PERSIAN_LETTERS}
LATIN = {
    "look_alikes": {
        **WESTERN_SIGNS,
        **_pairs(CYRILLIC_TWINS, LATIN_TWINS),
        **_pairs("εԑєͻↄηγ", "ɛɛɛɔɔŋɣ"),
    },
    "palette": (*"ɛƐɔƆɲƝŋŊɓƁɗƊƙƘƴƳɣƔǝƎɖƉɩƖʋƲƒƑẹọṣḍḥṛṭẓʼ", *"\u0301\u0300\u0302\u030c\u0303\u0304"),
}
CHINESE = {"look_alikes": _pairs(",;?!", "，；？！"), "space_after": "", "shortest_percent": 40}
DANDA = {"look_alikes": {"|": "।"}}

BY_SCRIPT: dict[str, dict[str, Any]] = {
    "Adlm": ADLAM,
    "Arab": ARABIC,
    "Aran": {**ARABIC, "scripts": ("Arab",)},
    "Beng": DANDA,
    "Cyrl": {"look_alikes": _pairs(LATIN_TWINS, CYRILLIC_TWINS)},
    "Deva": DANDA,
    "Ethi": {"shortest_percent": 30},  # a letter is a syllable
    "Hans": CHINESE,
    "Hant": CHINESE,
    "Hang": {"scripts": ("Hang", "Hani", "Latn")},
    "Hebr": {"shortest_percent": 40},
    "Latn": LATIN,
    "Mymr": {"longest_percent": 250},
    "Nkoo": NKO,
    "Olck": OL_CHIKI,
    "Tfng": TIFINAGH,
    "Tibt": {"longest_percent": 250},
}
BY_LANGUAGE: dict[str, dict[str, Any]] = {
    "fra_Latn": {
        "space_before": ";:!?»",
        "space_after": ",«",
        "no_break_space": True,
        "palette": tuple("«»\u00a0’àâçéèêëîïôùûœÀÇÉŒ"),
    },
    "spa_Latn": {"palette": tuple("¿¡«»áéíóúüñÁÉÍÓÚÑ")},
    "pes_Arab": PERSIAN,
    "prs_Arab": PERSIAN,
}


def defaults_for(language: str) -> Conventions:
    """A script that is not listed above gets the general rules, and its own letters."""
    script = script_of(language)
    # East Asian writing mixes several scripts, and keeps foreign names in Latin letters.
    names = [*UNICODE_SCRIPTS[script].split(), "Latn"] if script in UNICODE_SCRIPTS else [script]
    general = Conventions(scripts=tuple(filter(is_script, names)))
    return replace(general, **BY_SCRIPT.get(script, {}) | BY_LANGUAGE.get(language[:8], {}))


def is_script(code: str) -> bool:
    """Whether Unicode has letters under this code. It has none under `Hans`, `Zxxx` or `Hrkt`."""
    if not regex.fullmatch("(?!Z[imsxyz]|Qa|Hrkt)[A-Z][a-z]{3}", code):
        return False
    try:
        regex.compile(rf"\p{{scx={code}}}")
    except regex.error:
        return False
    return True
