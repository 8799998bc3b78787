"""A text that is too much like its source, or too unlike it in length."""

from collections.abc import Iterator

from multitext.checks.conventions import Check
from multitext.checks.findings import Finding, Subject, compiled
from multitext.checks.rules import Length
from multitext.text.words import fold, words


def copied_source(subject: Subject) -> Iterator[Finding]:
    others = [each.text for each in subject.sources if each.language != subject.rules["language"]]
    written = _spelled(subject.text) if others else []
    if len(written) >= subject.rules["copied_words"] and written in map(_spelled, others):
        yield subject.finding(Check.COPIED_SOURCE, (0, len(subject.text)))


def odd_length(subject: Subject) -> Iterator[Finding]:
    limits = subject.rules["length"]

    def is_usual(size: int, source: int) -> bool:
        least, most = source * limits["shortest_percent"], source * limits["longest_percent"]
        return abs(size - source) <= limits["slack"] or least <= 100 * size <= most

    if subject.sources:
        size = _size(subject.text, limits)
        if not any(is_usual(size, _size(each.text, limits)) for each in subject.sources):
            yield subject.finding(Check.LENGTH, (0, len(subject.text)))


def _spelled(text: str) -> list[str]:
    return list(filter(compiled(r"\p{L}").search, words(fold(text))))


def _size(text: str, limits: Length) -> int:
    """Letters and digits. Tone marks would make a text in Nko seem half as long again."""
    letters = "".join(words(fold(text, keep_marks=False)))
    weights = limits["weights"].items()
    return len(letters) + sum(more * len(compiled(each).findall(letters)) for each, more in weights)
