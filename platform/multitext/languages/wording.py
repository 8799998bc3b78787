"""Sentences in the reader's language, also from the packages that import no Django.

They are English until a site lends its translator. `make messages` extracts them.
"""

from collections.abc import Callable, Iterable
from gettext import NullTranslations
from typing import NamedTuple


class Translator(NamedTuple):
    gettext: Callable[[str], str]
    ngettext: Callable[[str, str, int], str]
    grouped: Callable[[int], str]


_translator = Translator(NullTranslations().gettext, NullTranslations().ngettext, "{:,}".format)


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def worded(message: str, /, **values: object) -> str:
    """The message is a literal whose placeholders are bare names, such as `{file}`."""
    return _translator.gettext(message).format(**values)


def worded_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits the count. `{count}` is that number, grouped unless it is given too."""
    return _translator.ngettext(one, many, count).format(**{"count": grouped(count), **values})


def counted(count: int, one: str, many: str = "") -> str:
    """Always in English, for a command: `1 line`, `2,000 lines`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def either(choices: Iterable[str]) -> str:
    # Translators: between choices, as in "eng_Latn or fra_Latn".
    word = worded("or")
    return f" {word} ".join(choices)


def grouped(number: int) -> str:
    """An English 1,000 would read as one in French."""
    return _translator.grouped(number)
