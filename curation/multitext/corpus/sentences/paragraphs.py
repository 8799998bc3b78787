"""Split each row where all its languages agree (Galarreta et al. 2017)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from multitext.corpus.counting import Tally, Unit
from multitext.corpus.sentences.boundaries import sentences_of
from multitext.corpus.sentences.lengths import cuts_by_length
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.text.typed import is_blank

Sides = Sequence[Sequence[str]]
"""The sentences of each language that has a text."""


@dataclass(frozen=True)
class Sentences:
    min_ratio: float = 0.5
    """Of each sentence's length to that of the first language's."""
    max_ratio: float = 2.0
    unit: Unit = Unit.LETTERS
    by_length: bool = False
    """Whether to align by their lengths the sentences that do not pair off."""
    also: str = ""
    """More signs that end a sentence, such as the colon."""
    abbreviations: Sequence[str] = ()
    """More words, without their dot, after which a sentence goes on."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_ratio <= self.max_ratio:
            raise RefusalError(worded("The lowest ratio must be from 0 to the highest."))


def to_sentences(table: Table, options: Sentences, watcher: Watcher = UNWATCHED) -> Table:
    """The sentences of row 7 are rows 7.1, 7.2 and so on. A row that stays whole keeps its id."""
    rows = watcher.track(table.rows, worded("Splitting"))
    parts = (each for row in rows for each in _parts(row, table.columns, options, watcher))
    return replace(table, rows=parts, has_ids=True)


def _parts(row: Row, columns: Sequence[str], options: Sentences, watcher: Watcher) -> Iterator[Row]:
    present = [at for at, text in enumerate(row.texts) if not is_blank(text)]
    sides: Sides = [
        sentences_of(row.texts[at], columns[at], options.also, options.abbreviations)
        for at in present
    ]
    if all(len(side) == 1 for side in sides):
        yield row
        return
    fault = _fault(sides, options)
    if fault and options.by_length:
        sides = _by_length(sides)
    if fault and (not options.by_length or len(sides[0]) == 1):
        watcher.doubt(row, "kept_whole", fault)
        yield row
        return
    for number, pieces in enumerate(zip(*sides, strict=True), 1):
        texts = dict(zip(present, map(str.strip, pieces), strict=True))
        part = row._replace(
            id=f"{row.id}.{number}", texts=[texts.get(at, "") for at in range(len(columns))]
        )
        if fault and (doubt := _fault([[piece] for piece in pieces], options)):
            watcher.doubt(part, "ratio", doubt)
        yield part


def _fault(sides: Sides, options: Sentences) -> str:
    """Why the sentences do not pair off, if they do not."""
    if len(set(map(len, sides))) > 1:
        word = worded("and")
        counts = f" {word} ".join(str(len(side)) for side in sides)
        return worded("{counts} sentences", counts=counts)
    first, *others = (Tally(side).count(options.unit).clip(1) for side in sides)
    for sizes in others:
        for ratio in (sizes / first).tolist():
            if not options.min_ratio <= ratio <= options.max_ratio:
                return worded("a length ratio of {ratio}", ratio=format(ratio, ".2f"))
    return ""


def _by_length(sides: Sides) -> Sides:
    """Align each side with the first, and cut where they all have a cut."""
    first, *others = (Tally(side).count(Unit.LETTERS).tolist() for side in sides)
    partners = [dict(cuts_by_length(first, other)) for other in others]
    agreed = [at for at in partners[0] if all(at in each for each in partners)]
    cuts = [(at, *(each[at] for each in partners)) for at in agreed]
    return [
        ["".join(side[start[index] : stop[index]]) for start, stop in pairwise(cuts)]
        for index, side in enumerate(sides)
    ]
