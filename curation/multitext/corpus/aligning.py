"""Reorder bitexts whose pivot sides differ slightly onto one reference (Doumbouya et al. 2023)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from multitext.corpus.columns import column_of, column_or_refusal, shared_language
from multitext.corpus.matching.keys import bare
from multitext.corpus.matching.lines import match_lines
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.text.typed import is_blank

REFERENCE = "the reference"
"""As the source of a note."""
MOST_DISTANCE = 50
"""Unrelated sentences come this close to each other."""


@dataclass(frozen=True)
class Aligning:
    pivot: str = ""
    """The language by which rows are matched, if the corpora share several."""
    max_distance: int = 35
    """The most edits between related lines, as a percentage of the reference line's length."""

    def __post_init__(self) -> None:
        if not 0 <= self.max_distance <= MOST_DISTANCE:
            raise RefusalError(
                worded("The distance must be from 0 to {limit} percent.", limit=MOST_DISTANCE)
            )


def align(
    reference: Table, bitexts: Mapping[str, Table], options: Aligning, watcher: Watcher = UNWATCHED
) -> Table:
    """The reference's rows, with the other languages of each named bitext added."""
    pivot = options.pivot or shared_language({REFERENCE: reference, **bitexts})
    lack = worded("The reference has no {language}.", language=pivot)
    at = column_or_refusal(reference, pivot, lack)
    sides = {name: column_of(table, pivot, name) for name, table in bitexts.items()}
    added = [each for table in bitexts.values() for each in table.columns if each != pivot]
    columns = [*reference.columns, *added]
    if repeated := [name for name, count in Counter(columns).items() if count > 1]:
        raise RefusalError(
            worded("{repeated} is given twice. Give each language once.", repeated=repeated[0])
        )

    rows = list(reference.rows)
    wanted = [row.texts[at] for row in rows]
    texts = [list(row.texts) for row in rows]
    for name, table in watcher.track(bitexts.items(), worded("Aligning"), every=1):
        given, side = list(table.rows), sides[name]
        lines = [row.texts[side] for row in given]
        pairs = match_lines(wanted, lines, options.max_distance, watcher)
        for index, row in enumerate(rows):
            if index in pairs:
                found = given[pairs[index]]
                texts[index] += [*found.texts[:side], *found.texts[side + 1 :]]
                if found.texts[side] != wanted[index]:
                    _doubt(found, found.texts[side], row, wanted[index], name, watcher)
            else:
                texts[index] += [""] * (len(table.columns) - 1)
                if not is_blank(wanted[index]):
                    watcher.doubt(
                        row, "missing", worded("{name} has no such line", name=name), REFERENCE
                    )
        for index in sorted(set(range(len(given))).difference(pairs.values())):
            reason = "empty" if is_blank(lines[index]) else "unmatched"
            watcher.drop(given[index], reason, source=name)
    aligned = [row._replace(texts=each) for row, each in zip(rows, texts, strict=True)]
    return replace(reference, columns=columns, rows=aligned)


def _doubt(row: Row, text: str, match: Row, wanted: str, name: str, watcher: Watcher) -> None:
    """A few edits can change a number or add a "not", so any change of wording is listed."""
    if bare(text) != bare(wanted):
        own, theirs = text.split(), wanted.split()
        changes = (
            worded(
                "“{found}” instead of “{wanted}”",
                found=" ".join(own[start:stop]),
                wanted=" ".join(theirs[begin:end]),
            )
            for kind, start, stop, begin, end in Levenshtein.opcodes(own, theirs).as_list()
            if kind != "equal"
        )
        detail = worded(
            "Compared with reference row {id}: {changes}", changes=", ".join(changes), id=match.id
        )
        watcher.doubt(row, "reworded", detail, name)


def consensus(
    bitexts: Mapping[str, Table], options: Aligning, watcher: Watcher = UNWATCHED
) -> Table:
    """A reference: the lines that at least half of the bitexts have, in their commonest wording.

    It follows the order of the bitext that agrees most with the rest. To align the same bitexts
    afterwards, give tables whose rows can be read twice.
    """
    pivot = options.pivot or shared_language(bitexts)
    files = [_side(table, column_of(table, pivot, name)) for name, table in bitexts.items()]
    holders = Counter(line for lines in files for line in set(lines))
    files.sort(key=lambda lines: -sum(map(holders.__getitem__, set(lines))))
    known: list[str] = []
    wordings: list[Counter[str]] = []
    for lines in watcher.track(files, worded("Finding a consensus"), every=1):
        pairs = match_lines(known, lines, options.max_distance, watcher)
        for index, line in pairs.items():
            wordings[index][lines[line]] += 1
        for line in sorted(set(range(len(lines))).difference(pairs.values())):
            known.append(lines[line])
            wordings.append(Counter([lines[line]]))
    agreed = (each.most_common(1)[0][0] for each in wordings if 2 * each.total() >= len(files))
    return Table([pivot], [Row(str(number), [text]) for number, text in enumerate(agreed, 1)])


def _side(table: Table, column: int) -> Sequence[str]:
    return [row.texts[column] for row in table.rows if not is_blank(row.texts[column])]
