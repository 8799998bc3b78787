"""How a language's words change with a number, as a catalog's `Plural-Forms` says it."""

import gettext
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from babel import Locale, localedata
from babel.messages.catalog import Catalog
from babel.messages.plurals import PLURALS, get_plural
from babel.plural import to_gettext

from multitext.languages.codes import cldr_key
from multitext.web.interface.catalogs import locale_of, shipped

NUMBERS = (*range(1, 200), 0, 1_000, 100_000, 1_000_000)


@dataclass(frozen=True)
class Plurals:
    header: str

    def apply_to(self, catalog: Catalog) -> Catalog:
        catalog.mime_headers = [("Plural-Forms", self.header)]
        return catalog

    @cached_property
    def examples(self) -> dict[int, list[int]]:
        """Numbers that take each form. A form that only fractions take has none."""
        form_for, found = gettext.c2py(self.apply_to(Catalog()).plural_expr), defaultdict(list)
        for number in NUMBERS:
            found[form_for(number)].append(number)
        return dict(sorted(found.items()))

    def form_for(self, number: int) -> int:
        return next(form for form, numbers in self.examples.items() if number in numbers)


def plurals_of(code: str) -> Plurals | None:
    """As our own catalog has them, or else gettext's customary table, or else CLDR."""
    if (catalog := shipped(locale_of(code))) is not None:
        return Plurals(catalog.plural_forms)
    language = cldr_key(code[:3])
    if not localedata.exists(language):
        return None
    if language in PLURALS:
        return Plurals(get_plural(language).plural_forms)
    # A language without rules of its own inherits the root's, which say nothing about it.
    if "plural_form" not in localedata.load(language, merge_inherited=False):
        return None
    # The exponent of "1.2 million" is 0 for a whole number, and gettext has no name for it.
    return Plurals(re.sub(r"\b[ce]\b", "0", to_gettext(Locale(language).plural_form)))
