"""Find the rows of a corpus whose sentences another corpus has too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from multitext.corpus.matching.keys import SIMILARITY, bare
from multitext.corpus.matching.near import check_similarity, near_pairs
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table


@dataclass(frozen=True)
class Overlap:
    similarity: int = SIMILARITY

    def __post_init__(self) -> None:
        check_similarity(self.similarity)


def without_overlap(
    table: Table, other: Table, options: Overlap, watcher: Watcher = UNWATCHED
) -> Table:
    """Drop each row that shares a sentence with `other`, in any language that both have."""
    shared = [each for each in table.columns if each in other.columns]
    if not shared:
        raise RefusalError(
            f"The corpora share no language: one has {', '.join(table.columns)}, and the other "
            f"{', '.join(other.columns)}."
        )
    rows = list(watcher.track(table.rows, "Reading"))
    others = list(watcher.track(other.rows, "Reading the other corpus"))
    closest: dict[int, tuple[int, str, Row, int]] = {}
    for language in watcher.track(shared, "Languages", every=1):
        at, other_at = table.columns.index(language), other.columns.index(language)
        keys = [bare(row.texts[at]) for row in rows]
        holders = {bare(row.texts[other_at]): row for row in reversed(others)}
        matches = _closest(keys, list(holders), options.similarity, watcher)
        for index, key in enumerate(keys):
            if key in matches and matches[key][0] > closest.get(index, (0,))[0]:
                percent, match = matches[key]
                closest[index] = (percent, language, holders[match], other_at)
    for index, (percent, language, row, at) in sorted(closest.items()):
        reason = "same" if percent == 100 else "similar"
        watcher.drop(rows[index], reason, f"{language}, {percent}% of {row.id}: {row.texts[at]}")
    return replace(table, rows=[row for index, row in enumerate(rows) if index not in closest])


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
