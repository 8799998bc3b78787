"""A Transformer that proposes edits, and the guard that lets only the sure ones through."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
import regex

from multitext.engines.evaluation import quick_scores
from multitext.engines.interface import Report, Run
from multitext.engines.material import Direction, Material
from multitext.engines.neural.judging import judge
from multitext.engines.neural.spans import Spans
from multitext.engines.transformer.engine import Transformer
from multitext.engines.transformer.settings import TransformerSettings
from multitext.languages.wording import worded

GUARD = "guard.json"
MARGINS = (12, 8, 6, 4, 3, 2, 1.5, 1, 0.5, 0)
TOKEN, NUMBER = regex.compile(r"[\p{L}\p{M}]+|\S"), regex.compile(r"\p{N}+")


class Guard(msgspec.Struct):
    removed: set[str] = set()
    added: set[str] = set()
    """The words and signs that reviewers have taken out, and those that they have put in."""
    margins: dict[str, float] = {}
    """By how much an edit's log-probability must exceed the copy's. Other languages are copied."""

    def note(self, old: str, new: str) -> None:
        removed, added = _changes(old, new)
        self.removed |= removed
        self.added |= added

    def allows(self, old: str, new: str) -> bool:
        """A network is surest, and most often wrong, about text unlike any that it has seen."""
        removed, added = _changes(old, new)
        is_like_theirs = removed <= self.removed and added <= self.added
        return (
            new not in (old, "") and is_like_theirs and NUMBER.findall(old) == NUMBER.findall(new)
        )


def _changes(old: str, new: str) -> tuple[set[str], set[str]]:
    before, after = Counter(TOKEN.findall(old)), Counter(TOKEN.findall(new))
    return set(before - after), set(after - before)


class Edit(NamedTuple):
    text: str
    lead: float


class PostEditor(Transformer):
    @classmethod
    def train(cls, settings: TransformerSettings, material: Material, run: Run) -> Self:
        editor = super().train(settings, material, run)
        editor.guard = Guard()
        for each in (*material.train, *material.dictionaries):
            for pair in each.pairs:
                editor.guard.note(*pair)
        for direction in material.directions:
            run.report(Report(editor._tune(material, direction), 0.96))
        return editor

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        margin = self.guard.margins.get(direction.target, math.inf)
        spans = Spans(lines, self.settings.span, self.vocabulary.pieces)
        edits = self._edits(spans.distinct, direction, beam) if margin < math.inf else {}
        return spans.rewritten(_sure(edits, margin))

    def save(self, folder: Path) -> None:
        super().save(folder)
        (folder / GUARD).write_bytes(msgspec.json.encode(self.guard, order="sorted"))

    @cached_property
    def guard(self) -> Guard:
        return msgspec.json.decode((self.folder / GUARD).read_bytes(), type=Guard)

    def _tune(self, material: Material, direction: Direction) -> str:
        """Choose the margin with the best chrF++ among those that beat copying in BLEU too."""
        firsts, finals = zip(*material.dev_pairs(direction), strict=True)
        spans = Spans(firsts, self.settings.span, self.vocabulary.pieces)
        edits = self._edits(spans.distinct, direction)
        best = copied = quick_scores(firsts, finals)
        message = worded(
            "No edit of {target} beats copying on the dev data, so none is made.",
            target=direction.target,
        )
        for margin in MARGINS:
            scores = quick_scores(spans.rewritten(_sure(edits, margin)), finals)
            if scores["chrf++"] > best["chrf++"] and scores["bleu"] >= copied["bleu"]:
                best, self.guard.margins[direction.target] = scores, margin
                message = worded(
                    "An edit of {target} is made if it is over {odds} times as likely as the copy.",
                    target=direction.target,
                    odds=format(math.exp(margin), ",.1f"),
                )
        return message

    def _edits(
        self, spans: Sequence[str], direction: Direction, beam: int | None = None
    ) -> dict[str, Edit]:
        proposed = zip(spans, self._translator(beam).whole(spans, direction), strict=True)
        pairs = [(old, new) for old, new in proposed if self.guard.allows(old, new)]
        whole = msgspec.structs.replace(self.settings, span=0)
        edited, copied = (
            judge(whole, self.vocabulary, self._log_chances, each, direction)
            for each in (pairs, [(old, old) for old, _ in pairs])
        )
        return {
            old: Edit(new, edit.log_chance - copy.log_chance)
            for (old, new), edit, copy in zip(pairs, edited, copied, strict=True)
        }


def _sure(edits: dict[str, Edit], margin: float) -> dict[str, str]:
    return {old: edit.text for old, edit in edits.items() if edit.lead > margin}
