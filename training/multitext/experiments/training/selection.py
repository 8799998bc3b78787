"""The rows of the chosen corpora, as they are held out and left out."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import msgspec

from multitext.corpus.overlap import Overlap, unseen_in, without_overlap
from multitext.engines.material import Bitext, Direction, Monotext, Pair
from multitext.engines.outputs import check_scorable, is_scorable
from multitext.engines.synthetic.tagging import bitexts_of
from multitext.errors import RefusalError
from multitext.experiments.corpora import (
    FIRST_VERSION,
    columns_of,
    corpora,
    corpus_in,
    evaluation_rows,
    untouched_drafts,
)
from multitext.experiments.plans import (
    FEWEST_PAIRS,
    HOLD_OUT_ONE_IN,
    MOST_SCORED,
    Choice,
    Plan,
    Use,
)
from multitext.experiments.training.snapshot import as_rows
from multitext.formats.table import Row, Table
from multitext.languages.wording import grouped, worded

MOST_HELD_OUT = 500
LEARNED = (Use.TRAIN, Use.MONO, Use.DICTIONARY, Use.PRETRAIN)


@dataclass
class Part:
    """What is left of one chosen corpus."""

    choice: Choice
    rows: list[Row]
    is_held_out: bool = False
    left_out: dict[str, int] = field(default_factory=lambda: {"overlap": 0, "evaluation": 0})

    def counts(self) -> dict[str, Any]:
        facts = {"segments": len(self.rows), "is_held_out": self.is_held_out}
        return msgspec.structs.asdict(self.choice) | facts | self.left_out


class Selection:
    def __init__(self, plan: Plan, seen_by_parent: Mapping[str, Sequence[Monotext]]) -> None:
        """A row has a cell for each of `columns`. `seen_by_parent` is by the use it rules out."""
        directions = (*plan.directions, *plan.pretraining)
        self.columns = list(dict.fromkeys(chain.from_iterable(map(columns_of, directions))))
        self.languages = [each.removesuffix(FIRST_VERSION) for each in self.columns]
        self.plan, self.offered, self.drafted = plan, corpora(), untouched_drafts()
        self.seen_by_parent = seen_by_parent
        self.parts = [Part(each, self._read(each)) for each in plan.corpora]

    def discard(self, use: str) -> None:
        self.parts = [each for each in self.parts if each.choice.use != use]

    def parts_for(self, *uses: str) -> list[Part]:
        return [each for each in self.parts if each.choice.use in uses]

    def leave_out_evaluation_sets(self) -> None:
        rows = evaluation_rows(self.offered.values(), self.columns)
        self._drop(self.parts_for(*LEARNED), rows, "evaluation")

    def leave_out_overlap_with(self, use: str) -> None:
        others = [each for each in self.parts if each.choice.use not in (use, Use.TEST)]
        self._drop(others, [row for each in self.parts_for(use) for row in each.rows], "overlap")

    def hold_out(self, use: str) -> None:
        """By a hash of the text, so that runs on the same data are scored on the same segments.

        A row that is held out serves all its directions, so a multi-way corpus loses no more.
        """
        parts, taken = self.parts_for(Use.TRAIN), set[int]()
        for direction in self.plan.directions:
            by_people = [
                row for each in parts if self._is_by_people(each, direction) for row in each.rows
            ]
            ranked = sorted(
                (id(row) not in taken, _digest(pair), n)
                for n, row in enumerate(by_people)
                if (pair := self._pair(row, direction)) and self._can_be_scored(row)
            )
            count = min(len(ranked) // HOLD_OUT_ONE_IN, MOST_HELD_OUT)
            rows = [by_people[n] for *_, n in ranked]
            taken.update(map(id, self._new_to_parent(rows, use)[:count]))
        for each in parts:
            if rows := [row for row in each.rows if id(row) in taken]:
                self.parts.append(Part(Choice(each.choice.corpus, use), rows, is_held_out=True))
                each.rows = [row for row in each.rows if id(row) not in taken]

    def check_scored(self, use: str) -> None:
        bitexts = self.bitexts(use)
        for bitext in bitexts:
            check_scorable(bitext.name, chain.from_iterable(bitext.pairs))
        for direction in self.plan.directions:
            count = sum(len(each.pairs) for each in bitexts if each.direction == direction)
            if count > MOST_SCORED:
                raise RefusalError(
                    worded(
                        "The “{use}” data may have {limit} segments at most.",
                        use=Use(use).label,
                        limit=grouped(MOST_SCORED),
                    )
                )
            if not count:
                raise self._none_left(use, direction)

    def check_unseen_by_parent(self, use: str) -> None:
        rows = [row for each in self.parts_for(use) if not each.is_held_out for row in each.rows]
        if seen := len(rows) - len(self._new_to_parent(rows, use)):
            raise RefusalError(
                worded(
                    "{parent} has seen {seen} of the {rows} “{use}” segments, so the score "
                    "would be too high. Choose other “{use}” data, or another parent.",
                    parent=self.plan.parent,
                    seen=grouped(seen),
                    rows=grouped(len(rows)),
                    use=Use(use).label,
                )
            )

    def bitexts(self, use: str) -> list[Bitext]:
        def of(part: Part, direction: Direction) -> list[Bitext]:
            rows = (e._replace(texts=pair) for e in part.rows if (pair := self._pair(e, direction)))
            return bitexts_of(part.choice.corpus, direction, rows, part.choice.repeats)

        return [
            bitext
            for direction in self.plan.directions_for(use)
            for each in self._serving(use, direction)
            for bitext in of(each, direction)
        ]

    def ids(self, use: str, direction: Direction) -> list[str]:
        rows = (row for each in self._serving(use, direction) for row in each.rows)
        return [row.id for row in rows if self._pair(row, direction)]

    def monotexts(self) -> Iterator[Monotext]:
        for each in self.parts_for(Use.MONO):
            for language in self.plan.mono_languages:
                at = self.columns.index(language)
                if lines := [row.texts[at] for row in each.rows if row.texts[at]]:
                    yield Monotext(each.choice.corpus, language, lines)

    def _none_left(self, use: str, direction: Direction) -> RefusalError:
        said = [
            worded(
                "No “{use}” segment is left from {source} to {target}. Choose “{use}” data, "
                "or more training data that people have translated and that is in no "
                "evaluation set.",
                use=Use(use).label,
                source=direction.source,
                target=direction.target,
            )
        ]
        if parent := self.plan.parent:
            said.append(worded("What {parent} has seen does not count.", parent=parent))
        if not self.plan.chosen_for(use):
            said.append(worded("Holding out needs at least {limit} pairs.", limit=FEWEST_PAIRS))
        return RefusalError(" ".join(said))

    def _read(self, choice: Choice) -> list[Row]:
        rows = corpus_in(self.offered, choice.corpus).rows(self.columns)
        if choice.use == Use.MONO:
            places = [self.columns.index(each) for each in self.plan.mono_languages]
            return [row for row in rows if any(row.texts[at] for at in places)]
        directions = self.plan.directions_for(choice.use)
        return [row for row in rows if any(self._pair(row, each) for each in directions)]

    def _new_to_parent(self, rows: list[Row], use: str) -> list[Row]:
        seen = as_rows(self.seen_by_parent[use], self.languages)
        return unseen_in(seen, rows, self.columns) if seen and rows else rows

    def _serving(self, use: str, direction: Direction) -> list[Part]:
        parts = self.parts_for(use)
        return [
            each for each in parts if not each.is_held_out or self._is_by_people(each, direction)
        ]

    def _is_by_people(self, part: Part, direction: Direction) -> bool:
        return self.offered[part.choice.corpus].made_by_machine.isdisjoint(direction)

    def _can_be_scored(self, row: Row) -> bool:
        cells = zip(self.columns, row.texts, strict=True)
        finals = (text for column, text in cells if not column.endswith(FIRST_VERSION))
        return self.drafted.isdisjoint(finals) and all(map(is_scorable, row.texts))

    def _pair(self, row: Row, direction: Direction) -> Pair | None:
        source, target = (row.texts[self.columns.index(each)] for each in columns_of(direction))
        return (source, target) if source and target else None

    def _drop(self, parts: Sequence[Part], rows: Sequence[Row], reason: str) -> None:
        for each in parts if rows else []:
            own, protected = Table(self.columns, each.rows), Table(self.columns, rows)
            kept = list(without_overlap(own, protected, Overlap()).rows)
            each.left_out[reason] += len(each.rows) - len(kept)
            each.rows = kept


def _digest(pair: Pair) -> bytes:
    return hashlib.sha256("\n".join(sorted(pair)).encode()).digest()
