"""Tell a language from what people call it in a header or a tag: `ENG_LATN`, `fr-FR`, `French`."""

import re
import unicodedata
from functools import cache, lru_cache

from babel import Locale

from multitext.languages.codes import cldr_key, expand_tag, is_full_code, parse_code

NAMED_IN = ("en", "fr", "es", "pt", "de", "ar", "ru", "nqo", "zgh", "sat")
OTHER_NAMES = {"amazigh": "zgh", "farsi": "fa", "tamazight": "zgh"}
"""In wide use, but not in CLDR."""
TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?:(?P<region>[a-z]{2})|\d{3}))?"
    r"(?P<rest>-x(?:-[a-z\d]{1,8})+|-[a-z\d]{5,8})?",
    re.IGNORECASE | re.ASCII,
)
QUALIFIED = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")
LONGEST = 60


def language_of_label(label: str) -> str | None:
    return _language_of(label.strip()) if len(label) <= LONGEST else None


def is_rare_code(label: str) -> bool:
    """ISO 639-3 has a language for nearly every three letters, so these may well be a word."""
    code = label.strip().lower()[:3]
    return (
        re.fullmatch(r"[a-z]{3}([-_ ][a-z]{2})?", label.strip().lower()) is not None
        and cldr_key(code) not in Locale("en").languages
        and _folded(label) not in _languages_by_name()
    )


def language_of_tag(tag: str) -> str | None:
    """Read a BCP 47 tag. Its region only helps to tell the script."""
    match = TAG.fullmatch(tag.replace("_", "-"))
    if is_full_code(tag) and ("_" in tag or not match):
        return parse_code(tag)
    if not match:
        return None
    language, script, region, rest = match.groups("")
    variety = rest.removeprefix("-x").replace("-", "")
    if is_full_code(code := f"{language}_{script}_{variety}".rstrip("_")):
        return parse_code(code)
    return expand_tag("-".join(filter(None, (language, script, region))))


@lru_cache(maxsize=4096)
def _language_of(label: str) -> str | None:
    # Names come before codes: `Nko` is not Nkonya, whose code is `nko`.
    if len(label) > 2 and not is_full_code(label):
        if named := _languages_by_name().get(_folded(label)):
            return language_of_tag(named)
        if match := QUALIFIED.fullmatch(label):
            return _qualified(*match.groups())
    # In capitals, a script must be a known one: `Eng Latn` is a code, and `the Book` is not.
    tag = label.upper().replace(" ", "-") if label.count(" ") == 1 else label
    match = TAG.fullmatch(tag.replace("_", "-"))
    is_phrase = match and match["rest"] and not match["script"]  # as `pre-edited` is
    return None if is_phrase else language_of_tag(tag)


def _qualified(name: str, detail: str) -> str | None:
    """`French (fr)`, `Santali (Ol Chiki)` and `French (Canada)`, but not `French (notes)`."""
    if is_full_code(detail):
        return parse_code(detail)
    if not (language := _language_of(name)):
        return None
    english = Locale("en")
    for subtag, written in (*english.scripts.items(), *english.territories.items()):
        if _folded(detail) in {_folded(written), subtag.lower()}:
            return language_of_tag(f"{language[:3]}-{subtag}")
    return language if _language_of(detail) == language else None


@cache
def _languages_by_name() -> dict[str, str]:
    return OTHER_NAMES | {
        _folded(name): tag
        for locale in reversed(NAMED_IN)
        for tag, name in Locale(locale).languages.items()
        if len(name) > 3 or locale == "en"
    }


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", name.lower().replace("ʼ", ""))))
