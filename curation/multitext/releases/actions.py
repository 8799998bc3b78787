from contextlib import AbstractContextManager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Any

from django.core.files import File
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.resuming import note, noted
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.releases.models import Credit, Release
from multitext.releases.planning import Choices, planned
from multitext.text.typed import clean_typed, is_blank
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named


def start_release(
    by: Actor,
    project: Project,
    name: str,
    choices: Choices,
    *,
    is_draft: bool = False,
    page: str = "",
) -> Job:
    """A draft is the same zip, as the job's file. It takes no name and leaves no release."""
    _checked(by, project, name, choices)
    function = make_draft if is_draft else make_release
    title = (
        # Translators: a job, which makes a draft of the release that is called {name}.
        Title("Draft {name} of {project}", name=name, project=project.slug)
        if is_draft
        # Translators: a job, which makes the release that is called {name}.
        else Title("Release {name} of {project}", name=name, project=project.slug)
    )
    arguments = {"slug": project.slug, "name": name, "choices": choices}
    return start(by, title, f"{__name__}.{function.__name__}", arguments, page=page)


def make_release(
    report: Report, by: Actor, slug: str, name: str, choices: Choices
) -> dict[str, Any]:
    release = noted(Release.objects.all()) or create_release(by, project_named(slug), name, choices)
    return {"project": slug, "release": name, "sha256": release.sha256}


def make_draft(report: Report, by: Actor, slug: str, name: str, choices: Choices) -> dict[str, Any]:
    with draft_release(by, project_named(slug), name, choices) as archive:
        file = TemporaryFile()  # noqa: SIM115 (the job closes it once it is stored)
        with archive.open("rb") as made:
            copyfileobj(made, file)
    return {"file": File(file, f"{slug}-{name}-draft.zip")}


def draft_release(
    by: Actor, project: Project, name: str, choices: Choices
) -> AbstractContextManager[Path]:
    return _built(_checked(by, project, name, choices))


def create_release(by: Actor, project: Project, name: str, choices: Choices) -> Release:
    release = _checked(by, project, name, choices)
    with _built(release) as archive, archive.open("rb") as file:
        release.file.save(name, File(file), save=False)
    try:
        with transaction.atomic():
            release.save()
            note(release)
            message = gettext_noop("Made the release %(release)s of %(project)s")
            record(by, "release.create", message, release=name, project=project.slug)
    except IntegrityError as error:
        release.file.delete(save=False)
        raise RefusalError(_("A release has this name already.")) from error
    return release


@transaction.atomic
def choose_credit(member: Member, name: str) -> Credit:
    """Nobody can choose for another. An empty name means that they are not named."""
    require_role(member, Role.TRANSLATOR)
    credit, _created = Credit.objects.get_or_create(member=member)
    save_changes(credit, {"name": "" if is_blank(name) else clean_typed(name)})
    return credit


def _checked(by: Actor, project: Project, name: str, choices: Choices) -> Release:
    require_role(by, Role.COORDINATOR)
    return planned(project, name, choices)


def _built(release: Release) -> AbstractContextManager[Path]:
    from multitext.releases.building import built  # keeps sacreBLEU and NumPy out of the server

    return built(release)
