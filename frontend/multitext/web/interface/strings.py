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
        numbers = [
            *map(str, self.numbers[:SHOWN_NUMBERS]),
            *"…"[: len(self.numbers) > SHOWN_NUMBERS],
        ]
        notes = [*pages, self.message.context, *self.message.auto_comments]
        return " · ".join(filter(None, [*notes, numbers and f"n = {', '.join(numbers)}"]))


def strings_of(message: Message, plurals: Plurals) -> list[String]:
    if not message.pluralizable:
        return [String(message)]
    return [String(message, form, tuple(numbers)) for form, numbers in plurals.examples.items()]


def table_for(target: str, plurals: Plurals) -> Table:
    """English, then each shipped translation."""
    translations = {
        catalogs.language_of(locale): (catalog, Plurals(catalog.plural_forms))
        for locale in catalogs.catalog_files()
        if (catalog := catalogs.shipped(locale))
    }
    rows = [
        Row(
            string.key,
            [
                clean_typed(string.english),
                *(clean_typed(string.text_in(*each)) for each in translations.values()),
            ],
            {"title": string.title},
        )
        for message in catalogs.messages_for(catalogs.locale_of(target))
        for string in strings_of(message, plurals)
    ]
    # The target's own catalog goes under its code, so that a project can correct it.
    own = catalogs.language_of(catalogs.locale_of(target))
    columns = [target if language == own else language for language in translations]
    return Table([ENGLISH, *columns], rows, ["title"], has_ids=True)
