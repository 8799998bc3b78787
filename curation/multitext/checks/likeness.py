"""A text that is too much like its source, or too unlike it in length."""

from collections.abc import Iterator, Mapping

from multitext.checks.conventions import Check
from multitext.checks.findings import Finding, Subject, compiled
from multitext.text.words import bare_words, fold, words


def copied_source(subject: Subject) -> Iterator[Finding]:
    others = [each.text for each in subject.sources if each.language != subject.rules["language"]]
    written = spelled(subject.text) if others else []
    likely = (text for text in others if all(map(fold(text).__contains__, written)))
    if len(written) >= subject.rules["copied_words"] and written in map(spelled, likely):
        yield subject.finding(Check.COPIED_SOURCE, (0, len(subject.text)))


def odd_length(subject: Subject) -> Iterator[Finding]:
    limits = subject.rules["length"]
    weights = limits["weights"]

    def is_usual(size: int, source: int) -> bool:
        least, most = source * limits["shortest_percent"], source * limits["longest_percent"]
        return abs(size - source) <= limits["slack"] or least <= 100 * size <= most

    if subject.sources:
        size = size_of(subject.text, weights)
        if not any(is_usual(size, size_of(each.text, weights)) for each in subject.sources):
            yield subject.finding(Check.LENGTH, (0, len(subject.text)))


def spelled(text: str) -> list[str]:
    return list(filter(compiled(r"\p{L}").search, words(fold(text))))


def size_of(text: str, weights: Mapping[str, int]) -> int:
    """Letters and digits. Tone marks would make a text in Nko seem half as long again."""
    letters = "".join(bare_words(text))
    extra = (more * len(compiled(each).findall(letters)) for each, more in weights.items())
    return len(letters) + sum(extra)
