"""The gettext catalogs that ship with the pages."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po

from multitext.languages.codes import cldr_key, exchange_tag, expand_tag, script_of

LOCALES = Path(__file__).parents[1] / "locale"
TEMPLATE = "fr"
"""Each catalog lists all our strings, and this one lists no others."""


def catalog_files() -> dict[str, Path]:
    return {path.parts[-3]: path for path in sorted(LOCALES.glob("*/LC_MESSAGES/django.po"))}


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def shipped(locale: str) -> Catalog | None:
    """Shared between requests, so it is only to be read."""
    path = catalog_files().get(locale)
    return read(path) if path else None


def borrowed_by(locale: str) -> list[Message]:
    """What Django and allauth say on our pages, if Django has no catalog to say it with."""
    if files("django").joinpath("conf", "locale", locale, "LC_MESSAGES").is_dir():
        return []
    return [message for message in read(LOCALES / "borrowed.pot") if message.id]


def messages_for(locale: str) -> list[Message]:
    """All that a catalog lists, without translations."""
    found = {
        (each.context, forms_of(each.id)[0]): Message(
            each.id, "", each.locations, auto_comments=each.auto_comments, context=each.context
        )
        for each in [*(shipped(TEMPLATE) or []), *borrowed_by(locale)]
        if each.id
    }
    return list(found.values())


def locale_of(code: str) -> str:
    """The name of a language's catalog: `fr`, `nqo`, `bm_Nkoo`, and `ar` for `arb_Arab` too."""
    short = cldr_key(code[:3])
    if short in catalog_files() and script_of(language_of(short)) == script_of(code):
        return short
    return exchange_tag(code[:8]).replace("-", "_")


def language_of(locale: str) -> str:
    return expand_tag(locale) or locale


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(message: Message) -> bool:
    return all(forms_of(message.string)) and not message.fuzzy
