"""What can be scored. This imports no scorer, so a page can check a file at once."""

from collections.abc import Iterable
from itertools import filterfalse, islice

from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded, worded_plural

MAX_WORDS = 1000
"""In a line that is scored. The time that TER takes grows faster than the line."""


def is_scorable(line: str) -> bool:
    return len(line.split()) <= MAX_WORDS


def check_scorable(name: str, lines: Iterable[str]) -> None:
    for line in filterfalse(is_scorable, lines):
        raise RefusalError(
            worded(
                "A line of {name} has more than {limit} words, which is too long to score. It "
                "starts with {line}. Split it into sentences.",
                name=name,
                limit=grouped(MAX_WORDS),
                line=repr(line[:40]),
            )
        )


def fitted(lines: Iterable[str], name: str, count: int) -> list[str]:
    """A line for each of `count` segments. Editors add blank lines at the end, which go."""
    stream = map(str.strip, lines)
    kept = list(islice(stream, count))
    total = max((n for n, line in enumerate(stream, count + 1) if line), default=len(kept))
    if total != count:
        raise RefusalError(
            worded_plural(
                "{name} has {count} line but needs {segments}. Give one line for each "
                "segment, in the same order, and an empty line where there is no "
                "translation.",
                "{name} has {count} lines but needs {segments}. Give one line for each "
                "segment, in the same order, and an empty line where there is no "
                "translation.",
                total,
                name=name,
                segments=grouped(count),
            )
        )
    check_scorable(name, kept)
    return kept
