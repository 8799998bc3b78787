"""A language is an ISO 639-3 code and a script, with an optional variety: `apc_Arab_nort3139`.

Every command loads this module, and few need `langcodes`, whose tables are slow to import.
"""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from babel.core import get_global

from multitext.errors import RefusalError
from multitext.languages.wording import worded

MAX_LENGTH = 25
CODE = re.compile(r"([a-z]{3})[_-]([a-z]{4})(?:[_-]([a-z0-9]{1,16}))?", re.IGNORECASE | re.ASCII)
SHORT_TAG = re.compile(r"[a-z]{2,3}(?:[_-][a-z]{4})?(?:[_-][a-z]{2})?", re.IGNORECASE | re.ASCII)

RIGHT_TO_LEFT_SCRIPTS = frozenset({
    "Adlm", "Arab", "Aran", "Armi", "Avst", "Gara", "Hebr", "Hung", "Khar", "Mand", "Mani", "Mend",
    "Nbat", "Nkoo", "Orkh", "Ougr", "Palm", "Phli", "Phlp", "Phnx", "Prti", "Rohg", "Samr", "Sarb",
    "Sogd", "Sogo", "Syrc", "Syre", "Syrj", "Syrn", "Thaa", "Yezi",
})  # fmt: skip


def parse_code(text: str) -> str:
    """Return a full code in its usual case.

    A well-formed code is kept, known or not: CLDR would merge `twi` into `aka`.
    """
    match = CODE.fullmatch(text.strip())
    if not match:
        guess = expand_tag(text.strip())
        raise RefusalError(
            worded(
                "{text} is not a language code. Give the ISO 639-3 code and the script, as in "
                "{example}.",
                text=repr(text),
                example=guess or "nqo_Nkoo",
            )
        )
    language, script, variety = match.groups("")
    return f"{language.lower()}_{script.title()}_{variety.lower()}".rstrip("_")


def is_full_code(text: str) -> bool:
    """Tell `nqo_Nkoo` and `NQO_NKOO` from `dev_test`, which has the same shape."""
    if not CODE.fullmatch(text):
        return False
    code = parse_code(text)
    return code == text or _is_script(script_of(code))


def _is_script(subtag: str) -> bool:
    from langcodes import tag_is_valid

    return tag_is_valid(f"und-{subtag}")


def expand_tag(tag: str) -> str | None:
    """Return the full code that a short tag such as `en` or `fr-FR` stands for, if any."""
    from langcodes import Language
    from langcodes.data_dicts import LIKELY_SUBTAGS

    if not SHORT_TAG.fullmatch(tag):
        return None
    with suppress(LookupError, ValueError):
        given = Language.get(tag, normalize=False)
        known = given.update_dict({"language": cldr_key(tag.replace("_", "-").split("-")[0])})
        # Without this test, CLDR would assume Latin script for any three letters.
        if known.language in LIKELY_SUBTAGS and known.is_valid():
            is_bibliographic = given.language == known.to_alpha3("B")  # `fre` for `fra`
            return f"{(known if is_bibliographic else given).to_alpha3()}_{known.maximize().script}"
    return None


def cldr_key(language: str) -> str:
    """The code under which CLDR files what it knows: `en` for `eng`, `ar` for `arb`."""
    alias = get_global("language_aliases").get(language.lower(), language.lower())
    return str(alias).partition("_")[0]


def script_of(code: str) -> str:
    return code.split("_")[1]


def direction_of(code: str) -> Literal["ltr", "rtl"]:
    return "rtl" if script_of(code) in RIGHT_TO_LEFT_SCRIPTS else "ltr"


def exchange_tag(code: str) -> str:
    """Return the shortest BCP 47 tag that is read back as the code: `en`, `bm-Nkoo`.

    A variety goes into private subtags, which hold eight characters each.
    """
    language, script, *variety = code.split("_")
    short = html_tag(code).partition("-")[0]
    tags = (short, f"{short}-{script}", language)
    tag = next((tag for tag in tags if expand_tag(tag) == code[:8]), f"{language}-{script}")
    pieces = re.findall(".{1,8}", "".join(variety))
    return "-".join([language, script, "x", *pieces]) if variety else tag


@lru_cache(maxsize=1024)
def html_tag(code: str) -> str:
    """Return the BCP 47 tag for a page's `lang` attribute: `en-Latn`, `nqo-Nkoo`."""
    from langcodes import Language

    language = Language.get(code[:3]).language or code[:3]
    return f"{language}-{script_of(code)}"
