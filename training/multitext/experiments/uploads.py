"""Take in what another system made of the test sources, so that it is scored like a model."""

from io import BytesIO
from itertools import islice

import msgspec
from django.db import transaction
from django.http import FileResponse
from django.utils.translation import gettext_noop

from multitext.engines.material import Direction
from multitext.engines.outputs import check_scorable, fitted
from multitext.errors import RefusalError
from multitext.experiments import actions, queries
from multitext.experiments.corpora import corpora, corpus_in
from multitext.experiments.models import SCORE, Experiment
from multitext.experiments.outputs import Output, outputs_of
from multitext.experiments.plans import MOST_SCORED, UPLOADED, Choice, Plan, Use
from multitext.experiments.storing import packed
from multitext.formats import lines
from multitext.formats.sources import Source
from multitext.jobs.models import Lane
from multitext.languages.wording import grouped, worded
from multitext.organizations.audit import record
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role

OF_EXPERIMENT = "experiment:"
MAX_MEGABYTES = 20


def sources_of(test: str, direction: Direction) -> FileResponse:
    """A line for each test segment, even for one that holds a line break."""
    text = "".join(f"{' '.join(e.splitlines())}\n" for e in _test_data(test, direction).sources)
    name = f"test.{direction.source}.txt"
    return FileResponse(BytesIO(text.encode()), as_attachment=True, filename=name)


def upload_output(
    by: Actor,
    test: str,
    direction: Direction,
    file: Source,
    *,
    slug: str = "",
    encoding: str = "utf-8",
) -> Experiment:
    """`test` names a corpus, or an experiment's test data as `experiment:NAME`."""
    require_role(by, Role.COORDINATOR)
    wanted = _test_data(test, direction)
    texts = _read(file, direction.target, encoding, len(wanted.sources))
    outputs = packed([msgspec.structs.replace(wanted, texts=texts)])
    plan = Plan(UPLOADED, [direction], [Choice(test, Use.TEST)])
    with transaction.atomic():
        experiment = actions.create_experiment(
            by,
            plan,
            slug,
            # Translators: a job, which computes the scores of the model that is called {name}.
            gettext_noop("Score {name}"),
            SCORE,
            Lane.SHORT,
        )
        message = gettext_noop("Uploaded the output %(name)s")
        record(by, "experiment.upload", message, name=experiment.slug)
        experiment.outputs.save("outputs", outputs)
    return experiment


def _read(file: Source, language: str, encoding: str, count: int) -> list[str]:
    with file.open() as stream:
        content = stream.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        raise RefusalError(
            worded("{file} is larger than {limit} MB.", file=file.name, limit=MAX_MEGABYTES)
        )
    rows = lines.read([lines.LineFile(file.name, BytesIO(content), language)], encoding).rows
    texts = fitted((row.texts[0] for row in rows), file.name, count)
    if not any(texts):
        raise RefusalError(worded("{file} holds no text.", file=file.name))
    return texts


def _test_data(test: str, direction: Direction) -> Output:
    if test.startswith(OF_EXPERIMENT):
        experiment = queries.experiment_named(test.removeprefix(OF_EXPERIMENT))
        queries.require_scores(experiment)
        queries.require_direction(experiment, direction)
        return next(each for each in outputs_of(experiment) if each.direction == direction)
    rows = list(islice(corpus_in(corpora(), test).pairs(direction), MOST_SCORED + 1))
    if not 1 <= len(rows) <= MOST_SCORED:
        raise RefusalError(
            worded(
                "Test data has from 1 to {limit} segments, and {test} has more from "
                "{source} to {target}.",
                limit=grouped(MOST_SCORED),
                test=test,
                source=direction.source,
                target=direction.target,
            )
            if rows
            else worded(
                "Test data has from 1 to {limit} segments, and {test} has none from "
                "{source} to {target}.",
                limit=grouped(MOST_SCORED),
                test=test,
                source=direction.source,
                target=direction.target,
            )
        )
    sources, references = ([row.texts[side] for row in rows] for side in (0, 1))
    check_scorable(test, references)
    return Output(direction, sources, references, [], [row.id for row in rows])
