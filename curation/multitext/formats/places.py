"""Where in a file something is, in words that fit into a message: "line 3 of corpus.csv"."""

from collections.abc import Callable

from multitext.languages.wording import worded

Place = Callable[[int, str], str]


def line_in(number: int, file: str) -> str:
    return worded("line {number} of {file}", number=number, file=file)


def row_in(number: int, file: str) -> str:
    return worded("row {number} of {file}", number=number, file=file)
