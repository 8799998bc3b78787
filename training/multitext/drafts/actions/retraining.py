"""Start a retraining, follow it, and act on how it ends."""

from contextlib import suppress
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.drafts import queries
from multitext.drafts.actions.settings import locked
from multitext.drafts.actions.stock import order_more_drafts
from multitext.drafts.models import JUDGE, Drafting, Retraining
from multitext.drafts.plans import plan_after
from multitext.errors import RefusalError
from multitext.experiments.actions import delete_experiment, start_experiment
from multitext.experiments.models import Experiment
from multitext.experiments.queries import taken_names
from multitext.jobs.models import JobState, Lane
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR, Actor, require_role
from multitext.workflows.models import Project

State = Retraining.State
UNDER_WAY = (JobState.WAITING, JobState.RUNNING)


@transaction.atomic
def retrain(by: Actor, project: Project) -> Retraining:
    """At once, whatever the schedule says. One that is under way is given again."""
    require_role(by, Role.COORDINATOR)
    drafting = locked(project)
    if under_way := project.retrainings.filter(ended_at=None).first():
        return under_way
    if drafting.project.dataset.is_evaluation:
        raise RefusalError(_("An evaluation set gets no drafts, and no model learns from it."))
    if drafting.model is None:
        raise RefusalError(_("Choose a model."))
    attempt = _next_attempt(drafting)
    if attempt.finished <= queries.learned_count(project, drafting.model):
        raise RefusalError(_("No segment has been finished since the last training."))
    _train(by, attempt, drafting.model)
    return attempt


def retrain_what_is_due() -> None:
    scheduled = queries.in_use().filter(retrain_days__gt=0)
    for drafting in scheduled.exclude(project__state=Project.State.ARCHIVED):
        if _is_due(drafting):
            _retrain_if_still_due(drafting.project)


def follow_retrainings() -> None:
    """Move on each one whose job has ended."""
    waiting = Retraining.objects.filter(ended_at=None).exclude(job__state__in=UNDER_WAY)
    for attempt in waiting.select_related("project"):
        advance(attempt)


@transaction.atomic
def advance(attempt: Retraining) -> None:
    project = attempt.project
    locked(project)
    attempt.refresh_from_db()
    job = attempt.job
    if attempt.ended_at or (job and not job.finished_at):
        return
    if attempt.experiment is None:
        _end(attempt, State.FAILED, reason=gettext_noop("The new model was deleted."))
    elif job and job.state == JobState.DONE:
        name, arguments = (
            Title("Score {name}", name=attempt.new_model),
            {"retraining": attempt.pk},
        )
        page = reverse("web:drafts", args=[project.organization.slug, project.slug])
        job = start(OPERATOR, name, JUDGE, arguments, page=page, lane=Lane.LONG)
        save_changes(attempt, {"state": State.SCORING, "job": job})
    else:
        _end(attempt, State.FAILED, reason=(job and job.error) or gettext_noop("It was cancelled."))


@transaction.atomic
def decide(attempt: Retraining, segments: int, old_score: float, new_score: float) -> None:
    """Switch only to a model that scores better than the one that the project still has."""
    drafting = locked(attempt.project)
    scores = {"dev_segments": segments, "old_score": old_score, "new_score": new_score}
    if str(drafting.model) != attempt.old_model:
        reason = gettext_noop("The project's model was changed meanwhile.")
        _end(attempt, State.KEPT, **scores, reason=reason)
    elif new_score <= old_score:
        _end(attempt, State.KEPT, **scores)
    else:
        save_changes(drafting, {"model": attempt.experiment})
        message = gettext_noop("Switched %(project)s to the model %(name)s")
        details = {"project": attempt.project.slug, "name": attempt.new_model}
        record(OPERATOR, "drafts.switch", message, **details)
        _end(attempt, State.SWITCHED, **scores)
        if drafting.is_on:
            order_more_drafts(drafting)


@transaction.atomic
def _retrain_if_still_due(project: Project) -> None:
    """A refusal goes into the history, since nobody is there to read it."""
    drafting = locked(project)
    if drafting.model and _is_due(drafting):
        attempt = _next_attempt(drafting)
        try:
            _train(OPERATOR, attempt, drafting.model)
        except RefusalError as refusal:
            _end(attempt, State.FAILED, reason=str(refusal))


def _is_due(drafting: Drafting) -> bool:
    project, model = drafting.project, drafting.model
    last = queries.retrainings_of(project).first()
    if not (model and drafting.retrain_days) or (last and not last.ended_at):
        return False
    since = max(each.created_at for each in (model, last) if each)
    if timezone.now() < since + timedelta(days=drafting.retrain_days):
        return False
    new = queries.finished_count(drafting) - queries.learned_count(project, model)
    return new >= drafting.retrain_segments


def _next_attempt(drafting: Drafting) -> Retraining:
    return Retraining(
        project=drafting.project,
        number=drafting.project.retrainings.count() + 1,
        finished=queries.finished_count(drafting),
        old_model=str(drafting.model),
        created_at=timezone.now(),
    )


def _train(by: Actor, attempt: Retraining, model: Experiment) -> None:
    taken = taken_names()
    names = (f"{attempt.project.slug[:45]}-retrained-{n}" for n in count(attempt.number))
    slug = next(name for name in names if name.lower() not in taken)
    gpu = model.job.arguments.get("lane") == Lane.GPU
    new = start_experiment(by, plan_after(model, attempt.project), slug=slug, gpu=gpu)
    attempt.experiment, attempt.new_model, attempt.job = new, new.slug, new.job
    attempt.save()


def _end(attempt: Retraining, state: str, **findings: object) -> None:
    save_changes(attempt, {"state": state, "ended_at": timezone.now(), **findings})
    _discard_spare_models(attempt.project)


def _discard_spare_models(project: Project) -> None:
    """Of those that retraining made, the last one replaced stays, to go back to."""
    attempts = queries.retrainings_of(project)
    replaced = attempts.filter(state=State.SWITCHED).values("old_model")[:1]
    made = Experiment.objects.filter(pk__in=attempts.values("experiment"))
    for model in made.exclude(slug__in=replaced):
        with suppress(RefusalError):  # it is in use, here or elsewhere
            delete_experiment(OPERATOR, model)
