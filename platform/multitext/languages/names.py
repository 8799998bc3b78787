"""What to call a language in front of people."""

from functools import lru_cache

from babel import Locale

from multitext.languages.codes import cldr_key, expand_tag, html_tag, script_of


@lru_cache(maxsize=4096)
def name_of(code: str, locale: str = "en") -> str:
    """Return a name in the reader's locale, with the script unless it is the usual one."""
    names = Locale.parse(locale, sep="-")
    keys = (html_tag(code).partition("-")[0], cldr_key(code[:3]))
    known = (source.languages.get(key) for source in (names, Locale("en")) for key in keys)
    name = next(filter(None, known), None)
    if name is None:
        return code
    details = code.split("_")[2:]
    if expand_tag(code[:3]) != code[:8]:
        details.insert(0, names.scripts.get(script_of(code), script_of(code)))
    return f"{name} ({', '.join(details)})" if details else str(name)
