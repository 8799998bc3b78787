"""Choose a project's model, and what it is used for."""

from typing import TypedDict, Unpack

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.drafts import queries
from multitext.drafts.actions.stock import order_drafts
from multitext.drafts.models import Drafting
from multitext.drafts.plans import plan_after
from multitext.errors import RefusalError
from multitext.experiments.models import Experiment
from multitext.experiments.queries import require_model
from multitext.organizations.audit import record
from multitext.organizations.changes import differences, save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.workflows.models import Project


class DraftSettings(TypedDict, total=False):
    model: Experiment | None
    language: str
    """By default the present one if the model reads it, or else the model's first."""
    is_on: bool
    ahead: int
    retrain_days: int
    retrain_segments: int


SETTINGS = list(DraftSettings.__annotations__)


@transaction.atomic
def set_drafting(by: Actor, project: Project, **changes: Unpack[DraftSettings]) -> Drafting:
    """Saving also tries again at once to make drafts, if that has failed."""
    require_role(by, Role.COORDINATOR)
    drafting = locked(project)
    model = changes.get("model", drafting.model)
    changes["language"] = _source(drafting, model, changes.get("language", ""))
    changed = differences(drafting, changes)
    save_changes(drafting, changed)
    _check(drafting)
    if changed:
        message = gettext_noop("Changed the drafts of %(project)s")
        shown = {name: str(value) for name, value in changed.items()}
        record(by, "drafts.change", message, project=project.slug, changes=shown)
    if drafting.is_on:
        save_changes(project, {"has_had_drafts": True})
        order_drafts(drafting)
    return drafting


def locked(project: Project) -> Drafting:
    """Coordinators, beats and jobs take turns at a project's model."""
    found, _ = Drafting.objects.select_for_update().get_or_create(project=project)
    return found


def _source(drafting: Drafting, model: Experiment | None, asked: str) -> str:
    if model is None:
        return ""
    project = drafting.project
    require_model(model)
    if not (sources := queries.sources_for(project, [model]).get(model)):
        message = _("%(model)s does not translate from this project's sources into %(language)s.")
        raise RefusalError(message % {"model": model, "language": project.target})
    if asked and asked not in sources:
        raise RefusalError(_("Choose from: %(choices)s.") % {"choices": ", ".join(sources)})
    return asked or (drafting.language if drafting.language in sources else sources[0])


def _check(drafting: Drafting) -> None:
    if not (drafting.is_on or drafting.retrain_days):
        return
    if drafting.project.dataset.is_evaluation:
        raise RefusalError(_("An evaluation set gets no drafts, and no model learns from it."))
    if drafting.model is None:
        raise RefusalError(_("Choose a model."))
    if drafting.retrain_days:
        plan_after(drafting.model, drafting.project)
