"""Find the corrected version of each test segment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import eq, ne

from multitext.engines.outputs import check_scorable
from multitext.experiments.corpora import Corpus
from multitext.experiments.outputs import Output
from multitext.formats.table import Row


@dataclass(frozen=True)
class Corrected:
    sources: list[str]
    references: list[str]
    counts: dict[str, int]


def corrected_in(corpus: Corpus, test: Output) -> Corrected | None:
    """A segment that the corpus lacks, or has not finished, stays as it is. None if all would."""
    rows = list(corpus.pairs(test.direction))
    pairs = list(zip(test.sources, test.references, strict=True))
    found = _by_id(rows, test.ids, pairs) or _by_text(rows, pairs)
    if not found:
        return None
    texts = [found.get(number, pair) for number, pair in enumerate(pairs)]
    sources, references = ([each[side] for each in texts] for side in (0, 1))
    check_scorable(corpus.name, references)
    counts = {
        "sources": sum(map(ne, sources, test.sources)),
        "references": sum(map(ne, references, test.references)),
        "missing": len(pairs) - len(found),
    }
    return Corrected(sources, references, counts)


Found = dict[int, Sequence[str]]


def _by_id(rows: Sequence[Row], ids: Sequence[str], pairs: Sequence[Sequence[str]]) -> Found:
    """Unrelated corpora share ids that count from 1, so most segments must share a side too."""
    texts, times = {row.id: row.texts for row in rows}, Counter(ids)
    found = {n: texts[id] for n, id in enumerate(ids) if id in texts}
    alike = sum(any(map(eq, each, pairs[n])) for n, each in found.items())
    return found if len(times) == len(ids) and 2 * alike > len(found) else {}


def _by_text(rows: Sequence[Row], pairs: Sequence[Sequence[str]]) -> Found:
    """By the side that was not corrected, which is the one that finds more segments."""
    whole = {tuple(row.texts) for row in rows}

    def by(side: int) -> Found:
        texts = {row.texts[side]: row.texts for row in rows}
        return {
            n: pair if pair in whole else texts[pair[side]]
            for n, pair in enumerate(pairs)
            if pair[side] in texts
        }

    return max(by(0), by(1), key=len)
