"""A catalog's messages as segments: one each, or one for each plural form of the target."""

from hashlib import blake2b
from pathlib import PurePosixPath
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message

from multitext.formats.table import Row, Table
from multitext.text.typed import clean_typed
from multitext.web.interface import catalogs
from multitext.web.interface.catalogs import forms_of
from multitext.web.interface.placeholders import mismatch
from multitext.web.interface.plurals import Plurals

ENGLISH = "eng_Latn"
SHOWN_NUMBERS = 4


class String(NamedTuple):
    message: Message
    form: int = 0
    numbers: tuple[int, ...] = ()
    """Those that take this plural form."""

    @property
    def key(self) -> str:
        """It follows from the words alone, so it finds the string in a later version too."""
        words = "\0".join([self.message.context or "", *forms_of(self.message.id)])
        digest = blake2b(words.encode(), digest_size=6).hexdigest()
        return f"{digest}-{self.form}" if self.numbers else digest

    @property
    def english(self) -> str:
        """A singular such as "One day" is not shown, because every form needs the number."""
        singular, plural = forms_of(self.message.id)[0], forms_of(self.message.id)[-1]
        return singular if self.numbers[:1] == (1,) and not mismatch(plural, singular) else plural

    def text_in(self, catalog: Catalog, plurals: Plurals) -> str:
        found = catalog.get(forms_of(self.message.id)[0], self.message.context)
        if found is None or not catalogs.is_translated(found):
            return ""
        return forms_of(found.string)[plurals.form_for(self.numbers[0]) if self.numbers else 0]

    @property
    def title(self) -> str:
        """What the workspace shows above it: its page, its context and its numbers."""
        pages = [PurePosixPath(path).stem for path, _ in self.message.locations[:1]]
        notes = [*pages, self.message.context, *self.message.auto_comments]
        if self.numbers:
            more = ", …" if len(self.numbers) > SHOWN_NUMBERS else ""
            notes.append(f"n = {', '.join(map(str, self.numbers[:SHOWN_NUMBERS]))}{more}")
        return " · ".join(filter(None, notes))


def strings_of(message: Message, plurals: Plurals) -> list[String]:
    if not message.pluralizable:
        return [String(message)]
    return [String(message, form, tuple(numbers)) for form, numbers in plurals.examples.items()]


def translations_for(target: str) -> dict[str, Catalog]:
    """The shipped catalogs. The target's own goes under its code, for a project to correct."""
    own = catalogs.locale_of(target)
    return {
        target if locale == own else catalogs.language_of(locale): catalog
        for locale in catalogs.catalog_files()
        if (catalog := catalogs.shipped(locale))
    }


def table_for(target: str, plurals: Plurals) -> Table:
    """English, then each shipped translation."""
    translations = translations_for(target)
    sources = [(catalog, Plurals(catalog.plural_forms)) for catalog in translations.values()]

    def row_of(string: String) -> Row:
        texts = [string.english, *(string.text_in(*source) for source in sources)]
        metadata = {"title": string.title} if string.title else {}
        return Row(string.key, list(map(clean_typed, texts)), metadata)

    messages = catalogs.messages_for(catalogs.locale_of(target))
    rows = [row_of(string) for message in messages for string in strings_of(message, plurals)]
    return Table([ENGLISH, *translations], rows, ["title"], has_ids=True)
