"""Rank a project's finished segments, and tick off those that have been looked at."""

from collections.abc import Sequence

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.experiments.queries import experiment_named
from multitext.jobs.models import Job, Lane
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.languages.wording import worded
from multitext.organizations import audit
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, member_behind, require_role
from multitext.oversight.queries.texts import source_columns
from multitext.spotchecks import queries
from multitext.spotchecks.models import Misfit, Ranking
from multitext.workflows.models import Project

RANK = f"{__package__}.ranking.rank"
"""Named by path, so that the web process never imports an engine."""


def start_ranking(by: Actor, project: Project, model: str = "", source: str = "") -> Job:
    """Without a model, it learns from the project's own work."""
    require_role(by, Role.COORDINATOR)
    sources, lane = [each.language for each in source_columns(project)], Lane.SHORT
    if model:
        judge = experiment_named(model)
        if not (sources := queries.judges_of(project).get(judge, [])):
            raise RefusalError(
                worded(
                    "{model} cannot judge this project's {target}.",
                    model=model,
                    target=project.target,
                )
            )
        lane = Lane.LONG if judge.plan.recipe.kind.is_neural else Lane.SHORT
    if not sources or (source and source not in sources):
        names = ", ".join(sources) or worded("none")
        raise RefusalError(worded("Choose a source from: {names}.", names=names))
    arguments = {"slug": project.slug, "model": model, "source": source or sources[0]}
    return start(
        by,
        # Translators: a job, which puts the segments of a project in order for spot checks.
        Title("Rank {project}", project=project.slug),
        RANK,
        arguments,
        page=page_of(project),
        lane=lane,
    )


@transaction.atomic
def store_ranking(
    by: Actor, project: Project, worst: Sequence[Misfit], **facts: str | int
) -> Ranking:
    """Replace the project's list. A tick stays for as long as both texts do."""
    require_role(by, Role.COORDINATOR)
    ranking, _created = Ranking.objects.update_or_create(project=project, defaults=facts)
    ticked = {(e.segment_id, e.source, e.text): e for e in queries.misfits_of(project, True)}
    for rank, each in enumerate(worst, 1):
        each.ranking, each.rank = ranking, rank
        if old := ticked.get((each.segment_id, each.source, each.text)):
            each.checked_by, each.checked_at = old.checked_by, old.checked_at
    ranking.misfits.all().delete()
    Misfit.objects.bulk_create(worst)
    message = gettext_noop("Made a list for spot checks in %(project)s")
    audit.record(by, "spotcheck.rank", message, project=project.slug)
    return ranking


@transaction.atomic
def mark_checked(by: Actor, project: Project, misfit: Misfit, is_checked: bool) -> None:
    """It changes nothing of the segment."""
    require_role(by, Role.COORDINATOR)
    misfit.checked_by = member_behind(by) if is_checked else None
    misfit.checked_at = timezone.now() if is_checked else None
    # A new list may have replaced the row meanwhile, which `save` would take for a fault.
    Misfit.objects.filter(pk=misfit.pk).update(
        checked_by=misfit.checked_by, checked_at=misfit.checked_at
    )
    message = gettext_noop("Changed the spot check of segment %(segment)s in %(project)s")
    details = {"project": project.slug, "segment": misfit.segment.key, "is_checked": is_checked}
    audit.record(by, "spotcheck.mark", message, **details)


def page_of(project: Project) -> str:
    return reverse("web:spot_checks", args=[project.organization.slug, project.slug])
