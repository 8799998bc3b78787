"""Start, steer and use experiments."""

from collections.abc import Sequence
from functools import partial
from itertools import count

import msgspec
from django.db import transaction
from django.db.models import ProtectedError
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_noop

from multitext.engines.material import Direction
from multitext.errors import RefusalError
from multitext.experiments import queries
from multitext.experiments.checking import check_beams, check_plan, check_recipe
from multitext.experiments.choosing import with_options
from multitext.experiments.corpora import corpora, corpus_in
from multitext.experiments.models import COMPARE, FILES, TRAIN, TRANSLATE, Experiment
from multitext.experiments.plans import Plan
from multitext.experiments.transfer import check_not_awaited, with_parent
from multitext.jobs import actions as jobs
from multitext.jobs.models import Job, Lane
from multitext.jobs.running import start, wake_a_worker
from multitext.jobs.titles import Title
from multitext.languages.wording import grouped, worded
from multitext.organizations.audit import record
from multitext.organizations.locks import lock_organization
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role

MAX_UNFINISHED = 20
MAX_COMPARED = 12
MAX_SENTENCE = 1_000


@transaction.atomic
def start_experiment(by: Actor, plan: Plan, *, slug: str = "", gpu: bool = False) -> Experiment:
    require_role(by, Role.COORDINATOR)
    plan = msgspec.structs.replace(plan, recipe=with_options(with_parent(plan)))
    check_plan(plan, gpu=gpu)
    lane = Lane.GPU if gpu else Lane.LONG
    experiment = create_experiment(by, plan, slug, gettext_noop("Train {name}"), TRAIN, lane)
    record(by, "experiment.start", gettext_noop("Started training %(name)s"), name=experiment.slug)
    return experiment


def create_experiment(
    by: Actor, plan: Plan, slug: str, title: str, function: str, lane: str
) -> Experiment:
    """With its job, inside an action's transaction. The job's title has a place for `{name}`."""
    # The lock keeps two requests from taking the same name.
    organization = lock_organization()
    _check_room()
    taken = queries.taken_names()
    stem = slugify(plan.recipe.name)[:50] or plan.recipe.engine
    slug = slug or next(name for n in count(1) if (name := f"{stem}-{n}") not in taken)
    if slug.lower() in taken:
        raise RefusalError(worded("There is already an experiment named {slug}.", slug=slug))
    experiment = Experiment(slug=slug, asked=plan.as_json(), organization=organization)
    experiment.clean_fields(exclude=["job"])
    arguments = {"slug": slug, "lane": lane}
    experiment.job = start(
        by, Title(title, name=slug), function, arguments, page=page_of(experiment)
    )
    experiment.save()
    return experiment


@transaction.atomic
def cancel_experiment(by: Actor, experiment: Experiment) -> None:
    """Its checkpoint stays. One that has ended is left as it is."""
    require_role(by, Role.COORDINATOR)
    if jobs.cancel(experiment.job):
        message = gettext_noop("Cancelled training %(name)s")
        record(by, "experiment.cancel", message, name=experiment.slug)
    experiment.job.refresh_from_db()


@transaction.atomic
def resume_experiment(by: Actor, experiment: Experiment, *, gpu: bool | None = None) -> None:
    """Go on after a cancellation or failure, or wait for another device.

    One that is running or done is left as it is.
    """
    require_role(by, Role.COORDINATOR)
    job = experiment.job
    _check_room(job)
    lane = job.arguments["lane"] if gpu is None else Lane.GPU if gpu else Lane.LONG
    if not (experiment.plan.is_upload or experiment.model):
        check_recipe(experiment.plan.recipe, gpu=lane == Lane.GPU)
    first = lane if experiment.snapshot else Lane.SHORT
    if jobs.requeue(job, first, {**job.arguments, "lane": lane}):
        wake_a_worker(first)
        message = gettext_noop("Resumed training %(name)s")
        record(by, "experiment.resume", message, name=experiment.slug)
    job.refresh_from_db()


@transaction.atomic
def delete_experiment(by: Actor, experiment: Experiment) -> None:
    require_role(by, Role.COORDINATOR)
    check_not_awaited(experiment)
    jobs.cancel(experiment.job)
    experiment.refresh_from_db()  # from here on, its job stores nothing more
    for file in filter(None, (getattr(experiment, name) for name in FILES)):
        transaction.on_commit(partial(file.storage.delete, file.name))
    message = gettext_noop("Deleted the model %(name)s")
    record(by, "experiment.delete", message, name=experiment.slug)
    try:
        experiment.delete()
    except ProtectedError as error:
        drafting = next(iter(error.protected_objects))
        raise RefusalError(
            worded(
                "{experiment} is in use for the drafts of {project}. Choose another model "
                "there first.",
                experiment=experiment,
                project=drafting,
            )
        ) from error


def start_translation(
    by: Actor, experiment: Experiment, text: str, direction: Direction | None = None
) -> Job:
    require_role(by, Role.COORDINATOR)
    queries.require_model(experiment, direction)
    if not 1 <= len(text.strip()) <= MAX_SENTENCE:
        raise RefusalError(
            worded("Give a sentence of up to {limit} characters.", limit=grouped(MAX_SENTENCE))
        )
    arguments = {"slug": experiment.slug, "text": " ".join(text.split())}
    arguments |= (direction or experiment.plan.directions[0])._asdict()
    return start(
        by, Title("Try {experiment} for {by}", experiment=experiment, by=by), TRANSLATE, arguments
    )


def start_comparison(
    by: Actor, experiments: Sequence[Experiment], corrected: str = "", beams: Sequence[int] = ()
) -> Job:
    """The first is the baseline. `corrected` names a corpus with a better version of its test data.

    Each model that searches with a beam translates again with each of `beams`.
    """
    require_role(by, Role.COORDINATOR)
    slugs = list(dict.fromkeys(each.slug for each in experiments))
    if not (1 if corrected or beams else 2) <= len(slugs) <= MAX_COMPARED:
        raise RefusalError(
            worded("Choose from 2 to {limit} models to compare.", limit=MAX_COMPARED)
        )
    for each in experiments:
        queries.require_scores(each)
    if corrected:
        corpus_in(corpora(), corrected)
    check_beams(beams, [each.plan.recipe for each in experiments])
    arguments = {"slugs": slugs, "corrected": corrected, "beams": sorted(set(beams))}
    return start(by, Title("Compare models for {by}", by=by), COMPARE, arguments)


def page_of(experiment: Experiment) -> str:
    return reverse("web:experiment", args=[experiment.organization.slug, experiment.slug])


def _check_room(apart_from: Job | None = None) -> None:
    under_way = Experiment.objects.filter(job__finished_at=None).exclude(job=apart_from)
    if under_way.count() >= MAX_UNFINISHED:
        raise RefusalError(
            worded("{limit} experiments are under way. Wait, or cancel one.", limit=MAX_UNFINISHED)
        )
