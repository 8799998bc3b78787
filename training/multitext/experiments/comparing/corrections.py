"""Find the corrected version of each test segment."""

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
    by_id, by_text = _by_id(rows, test.ids), _by_text(rows, pairs)
    # Ids that count from 1 also pair unrelated corpora, and those in which a line has moved.
    unlike = {n for n, each in by_id.items() if not any(map(eq, each, pairs[n]))}
    ids_agree = 2 * len(unlike) < len(by_id) and unlike.isdisjoint(by_text)
    found = by_id if ids_agree else by_text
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


def _by_id(rows: Sequence[Row], ids: Sequence[str]) -> Found:
    texts = {row.id: row.texts for row in rows}
    are_distinct = len(set(ids)) == len(ids)
    return {n: texts[id] for n, id in enumerate(ids) if id in texts and are_distinct}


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
