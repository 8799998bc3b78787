"""Find the rows of a corpus whose sentences another corpus has too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from multitext.corpus.matching.keys import SIMILARITY, bare
from multitext.corpus.matching.near import check_similarity, near_pairs
from multitext.corpus.matching.passages import Passages, passages_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded

Texts = Sequence[tuple[str, str]]
"""One language's, each after the id of its row."""


@dataclass(frozen=True)
class Overlap:
    similarity: int = SIMILARITY

    def __post_init__(self) -> None:
        check_similarity(self.similarity)


class _Match(NamedTuple):
    percent: int
    detail: str


def without_overlap(
    table: Table, other: Table, options: Overlap, watcher: Watcher = UNWATCHED
) -> Table:
    """Drop each row that is like one of `other`'s or holds a sentence of one, in any language."""
    shared = [each for each in table.columns if each in other.columns]
    if not shared:
        raise RefusalError(
            worded(
                "The corpora share no language: one has {names}, and the other {others}.",
                names=", ".join(table.columns),
                others=", ".join(other.columns),
            )
        )
    rows = list(watcher.track(table.rows, worded("Reading")))
    others = list(watcher.track(other.rows, worded("Reading the other corpus")))
    alike: dict[int, _Match] = {}
    holding: dict[int, _Match] = {}
    for language in watcher.track(shared, worded("Languages"), every=1):
        texts = [row.texts[table.columns.index(language)] for row in rows]
        theirs = [(row.id, row.texts[other.columns.index(language)]) for row in others]
        for index, match in _alike(texts, theirs, language, options.similarity, watcher):
            if index not in alike or match.percent > alike[index].percent:
                alike[index] = match
        holding = dict(_holding(texts, theirs, language, watcher)) | holding
    found = holding | alike
    for index, (percent, detail) in sorted(found.items()):
        watcher.drop(rows[index], "same" if percent == 100 else "similar", detail)
    return replace(table, rows=[row for index, row in enumerate(rows) if index not in found])


def unseen_in(learned: Sequence[Row], rows: Sequence[Row], columns: Sequence[str]) -> list[Row]:
    """The other way round: the rows that `learned`, which has the same columns, does not hold."""
    kept = list(rows)
    for at, language in enumerate(columns):
        texts, theirs = [row.texts[at] for row in kept], [(e.id, e.texts[at]) for e in learned]
        alike = dict(_alike(texts, theirs, language, SIMILARITY, UNWATCHED))
        parts = [passages_of(text, language) for text in texts]
        passages = Passages(chain.from_iterable(parts))
        seen = {each for _, text in theirs for each in passages.within(text)}
        kept = [row for n, row in enumerate(kept) if n not in alike and seen.isdisjoint(parts[n])]
    return kept


def _alike(
    texts: Sequence[str], others: Texts, language: str, similarity: int, watcher: Watcher
) -> Iterator[tuple[int, _Match]]:
    keys = list(map(bare, texts))
    holders = {bare(text): (id, text) for id, text in reversed(others)}
    matches = _closest(keys, list(holders), similarity, watcher)
    for index, key in enumerate(keys):
        if key in matches:
            percent, match = matches[key]
            id, text = holders[match]
            share = f"{percent}%"
            yield (
                index,
                _Match(
                    percent,
                    worded(
                        "{language}, {share} the same as {id}: {text}",
                        language=language,
                        share=share,
                        id=id,
                        text=text,
                    ),
                ),
            )


def _holding(
    texts: Sequence[str], others: Texts, language: str, watcher: Watcher
) -> Iterator[tuple[int, _Match]]:
    holders = {each: other for other in others[::-1] for each in passages_of(other[1], language)}
    passages = Passages(holders)
    for index, text in enumerate(watcher.track(texts, worded("Looking inside texts"))):
        if passage := next(passages.within(text), None):
            id, whole = holders[passage]
            yield (
                index,
                _Match(
                    100,
                    worded(
                        "{language}, a sentence of {id}: {whole}",
                        language=language,
                        id=id,
                        whole=whole,
                    ),
                ),
            )


def _closest(
    keys: Sequence[str], others: Sequence[str], similarity: int, watcher: Watcher
) -> dict[str, tuple[int, str]]:
    """For each key that has one, the percentage of its best match, and that match."""
    best = {key: (100, key) for key in set(keys).intersection(others) if key}
    left = sorted(set(keys).difference(best), key=len)
    for key, other, distance in _near(left, sorted(others, key=len), similarity, watcher):
        length = max(len(key), len(other))
        best[key] = max(best.get(key, (0, "")), (100 * (length - distance) // length, other))
    return best


def _near(
    left: Sequence[str], right: Sequence[str], similarity: int, watcher: Watcher
) -> Iterator[tuple[str, str, int]]:
    for pairs in near_pairs(left, right, similarity, watcher):
        for row, column, distance in zip(*(each.tolist() for each in pairs), strict=True):
            yield left[row], right[column], distance
    for pairs in near_pairs(right, left, similarity, watcher):
        for column, row, distance in zip(*(each.tolist() for each in pairs), strict=True):
            yield left[row], right[column], distance
