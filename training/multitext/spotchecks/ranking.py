"""The job that ranks a project's finished segments. It holds only the worst in memory."""

import heapq
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from math import ceil
from typing import Any

from multitext.datasets.models import Column
from multitext.datasets.queries import rows_of, segment_pages
from multitext.engines.material import Direction, Pair
from multitext.engines.statistical.fit import Fit
from multitext.errors import RefusalError
from multitext.experiments.loading import model_of
from multitext.experiments.queries import experiment_named
from multitext.jobs.actions import Report
from multitext.languages.wording import worded
from multitext.memory.pairs import pairs_of
from multitext.organizations.permissions import Actor
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.spotchecks.actions import store_ranking
from multitext.spotchecks.models import Misfit
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named
from multitext.workflows.versions import versions_of

LISTED_SHARE, LEAST_LISTED, MOST_LISTED = 0.1, 20, 2_000
BORROWED = 5_000
"""Pairs from the rest of the memory, so that a young project has something to learn from."""


def rank(report: Report, by: Actor, slug: str, model: str, source: str) -> dict[str, Any]:
    project = project_named(slug)
    [column] = one_source(source_columns(project), source)
    direction, count, worst = Direction(source, project.target), 0, list[Misfit]()
    report(
        0,
        worded("Loading {model}.", model=model)
        if model
        else worded("Learning from the finished segments."),
    )
    with model_of(experiment_named(model)) if model else nullcontext() as loaded:
        judge = loaded or _learned(project, column, direction)
        for progress, pairs in _finished(project, column):
            report(progress, "")
            scores = judge.misfits(list(pairs.values()), direction) if pairs else []
            found = [
                Misfit(segment_id=pk, source=pair[0], text=pair[1], score=score)
                for (pk, pair), score in zip(pairs.items(), scores, strict=True)
            ]
            worst = heapq.nlargest(MOST_LISTED, worst + found, key=lambda each: each.score)
            count += len(found)
    if not count:
        raise RefusalError(worded("No finished segment has a text in {source}.", source=source))
    del worst[max(LEAST_LISTED, ceil(LISTED_SHARE * count)) :]
    store_ranking(by, project, worst, source=source, model=model, segments=count)
    return {"segments": count, "listed": len(worst)}


def _learned(project: Project, column: Column, direction: Direction) -> Fit:
    own = (pair for _, pairs in _finished(project, column) for pair in pairs.values())
    borrowed = islice(pairs_of(*direction, but=project), BORROWED)
    return Fit.learn(chain(own, borrowed), direction)


def _finished(project: Project, column: Column) -> Iterator[tuple[float, dict[int, Pair]]]:
    """Pages of pairs by segment id, each with the share of the dataset that came before."""
    pages = list(segment_pages(project.dataset))
    for number, page in enumerate(pages):
        rows = rows_of(page, [column])
        finals = versions_of(project, list(rows))
        pairs = {pk: (row.texts[0], finals[pk].final) for pk, row in rows.items()}
        yield number / len(pages), {k: v for k, v in pairs.items() if all(map(str.strip, v))}
