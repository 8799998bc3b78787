"""Tell a language from what people call it in a header or a tag: `ENG_LATN`, `fr-FR`, `French`."""

import re
import unicodedata
from functools import cache, lru_cache

from babel import Locale

from multitext.languages.codes import cldr_key, expand_tag, is_full_code, parse_code

NAMED_IN = ("en", "fr", "es", "pt", "de", "ar", "ru", "nqo", "zgh", "sat")
TAG = re.compile(
    r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?(?:-x(?:-\w{1,8})+|-\w{5,8})?",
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


@lru_cache(maxsize=4096)
def _language_of(label: str) -> str | None:
    if is_full_code(code := label.replace(" ", "_")):
        return parse_code(code)
    # Names come before codes: `Nko` is not Nkonya, whose code is `nko`.
    if len(label) > 2 and (named := _languages_by_name().get(_folded(label))):
        return expand_tag(named)
    if match := QUALIFIED.fullmatch(label):
        return _qualified(*match.groups())
    return language_of_tag(label)


def language_of_tag(tag: str) -> str | None:
    """Read a BCP 47 tag. Its region only helps to tell the script."""
    if is_full_code(tag):
        return parse_code(tag)
    if not (match := TAG.fullmatch(tag.replace("_", "-"))) or ("_" in tag and len(tag) > 7):
        return None
    language, script, region = match.groups("")
    return expand_tag("-".join(filter(str.isalpha, (language, script, region))))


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
    return {
        _folded(name): tag
        for locale in reversed(NAMED_IN)
        for tag, name in Locale(locale).languages.items()
        if len(name) > 3 or locale == "en"
    }


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", name.lower().replace("ʼ", ""))))
