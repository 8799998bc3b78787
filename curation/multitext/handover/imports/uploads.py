"""The uploads that bring work: their preview, and their import."""

from typing import Any

from django.urls import reverse

from multitext.datasets.files import Files
from multitext.datasets.models import Upload
from multitext.datasets.storing import Progress
from multitext.handover.imports.actions import import_work, move_in, preview_move
from multitext.handover.imports.preview import preview_work
from multitext.organizations.permissions import Actor
from multitext.workflows.queries import project_named

PURPOSES = (Upload.Purpose.WORK, Upload.Purpose.FRIALLEL)


def preview(upload: Upload, files: Files, progress: Progress) -> dict[str, Any]:
    if upload.purpose == Upload.Purpose.FRIALLEL:
        return preview_move(files, progress)
    return preview_work(project_named(upload.project), files, progress)


def store(
    by: Actor, upload: Upload, files: Files, progress: Progress, **choices: Any
) -> dict[str, Any]:
    """Return the job's result. Each purpose reads its own choices."""
    org = upload.organization.slug
    if upload.purpose == Upload.Purpose.FRIALLEL:
        own = _among(choices, "name", "is_evaluation")
        projects = move_in(by, choices["slug"], files, progress=progress, **own)
        slugs = [project.slug for project in projects]
        return {
            "dataset": choices["slug"],
            "projects": slugs,
            "url": reverse("web:reports", args=[org]),
        }
    own = _among(choices, "author", "replace_work")
    counts = import_work(by, project_named(upload.project), files, progress=progress, **own)
    return {**counts, "url": reverse("web:handover", args=[org, upload.project])}


def _among(choices: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: choices[name] for name in names if name in choices}
