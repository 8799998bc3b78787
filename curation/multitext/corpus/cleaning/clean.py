"""Run a recipe over a stream of rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from operator import ne

from multitext.corpus.cleaning.recipes import Recipe
from multitext.corpus.cleaning.steps import Batch, Filter, Fix, Knowledge, Step
from multitext.corpus.columns import column_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded

BATCH_ROWS, BATCH_CHARACTERS = 5_000, 4_000_000
DEFAULTS = Knowledge()

Dropped = dict[int, tuple[str, str]]
"""The reason and its detail, by the row's place in the corpus."""
Stage = Callable[[Batch, Dropped], Batch]


def clean(
    table: Table, recipe: Recipe, watcher: Watcher = UNWATCHED, knowledge: Knowledge = DEFAULTS
) -> Table:
    """A dropped row is told as it was given, with the first step that faults it."""
    stages = [_stage(step, table, knowledge, watcher) for step in recipe.steps]

    def rows() -> Iterator[Row]:
        start = 1
        for given in _batches(watcher.track(table.rows, worded("Cleaning"))):
            sides = map(list, zip(*(row.texts for row in given), strict=True))
            numbers = range(start, start + len(given))
            batch = Batch(dict(zip(table.columns, sides, strict=True)), numbers)
            dropped: Dropped = {}
            for stage in stages:
                batch = stage(batch, dropped) if batch.numbers else batch
            for number in sorted(dropped):
                watcher.drop(given[number - start], *dropped[number])
            for number, *texts in zip(batch.numbers, *batch.texts.values(), strict=True):
                row = given[number - start]
                yield Row(row.id, texts, row.metadata)
            start += len(given)

    return replace(table, rows=rows())


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(map(len, row.texts))
        if len(batch) == BATCH_ROWS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _stage(step: Step, table: Table, knowledge: Knowledge, watcher: Watcher) -> Stage:
    for language in step.languages:
        column_of(table, language)
    languages = list(dict.fromkeys(step.languages or table.columns))
    if isinstance(step, Fix):
        return _fixing(step, languages, knowledge, watcher)
    return _filtering(step, languages, knowledge)


def _fixing(step: Fix, languages: Sequence[str], knowledge: Knowledge, watcher: Watcher) -> Stage:
    fixers = {language: step.fixer(language, knowledge) for language in languages}

    def stage(batch: Batch, dropped: Dropped) -> Batch:
        fixed = {language: fix(batch.texts[language]) for language, fix in fixers.items()}
        watcher.changed(step.name, sum(sum(map(ne, fixed[k], batch.texts[k])) for k in fixed))
        return Batch(batch.texts | fixed, batch.numbers)

    return stage


def _filtering(step: Filter, languages: Sequence[str], knowledge: Knowledge) -> Stage:
    faults = step.judge(languages, knowledge)

    def stage(batch: Batch, dropped: Dropped) -> Batch:
        stays = [True] * len(batch.numbers)
        for at, detail in faults(batch):
            dropped.setdefault(batch.numbers[at], (step.name, detail))
            stays[at] = False
        if all(stays):
            return batch
        texts = {language: list(compress(each, stays)) for language, each in batch.texts.items()}
        return Batch(texts, list(compress(batch.numbers, stays)))

    return stage
