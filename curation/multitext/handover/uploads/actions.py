"""Reading and storing are jobs. Small plain files are dealt with in the request itself."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from django.core.files.uploadedfile import TemporaryUploadedFile
from django.urls import reverse

from multitext.datasets import queries, uploads
from multitext.datasets.actions import check_slug_is_free
from multitext.datasets.files import Files, Options
from multitext.datasets.jobs import is_small, page_of
from multitext.datasets.models import Dataset, Upload
from multitext.datasets.storing import Progress
from multitext.errors import RefusalError
from multitext.formats.sources import Source
from multitext.handover.imports import uploads as work
from multitext.handover.uploads import purposes
from multitext.handover.uploads.purposes import FOR_A_DATASET, Choices, Purpose
from multitext.jobs.actions import Report, finish, holding
from multitext.jobs.models import Job
from multitext.jobs.running import start, this_attempt
from multitext.jobs.titles import Title
from multitext.languages.wording import worded, worded_plural
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, member_behind, require_role
from multitext.workflows.models import Project

SMALL = 256 * 2**10
PACKED = (b"PK", b"PAR1", b"\xd0\xcf")
"""How zip archives, Parquet files and old workbooks start. Their size says little."""


def create_upload(
    by: Actor,
    purpose: str,
    files: Sequence[TemporaryUploadedFile],
    *,
    dataset: Dataset | None = None,
    project: Project | None = None,
    metadata: TemporaryUploadedFile | None = None,
    **options: Unpack[Options],
) -> Upload:
    """Keep files, and start reading them for a preview."""
    require_role(by, Role.COORDINATOR)
    if (dataset is not None) != (purpose in FOR_A_DATASET):
        raise RefusalError(
            worded(
                "An upload of languages, metadata or a new version needs a dataset. Other "
                "uploads take none."
            )
        )
    if (project is not None) != (purpose == Purpose.WORK):
        raise RefusalError(
            worded("An upload of translations needs a project. Other uploads take none.")
        )
    upload = Upload(purpose=purpose, dataset=dataset, uploader=member_behind(by))
    if project:
        upload.project, upload.dataset = project.slug, project.dataset
    uploads.keep(upload, files, metadata)
    read_again(by, upload, **options)
    return queries.upload_numbered(upload.pk)


def read_again(by: Actor, upload: Upload, **options: Unpack[Options]) -> Job:
    """Replace the options, and the preview with them."""
    _check_is_waiting(by, upload)
    save_changes(upload, {"options": options, "preview": {}})
    return _start(by, upload, Title("Read upload {number}", number=upload.pk), "read", {})


def store_upload(by: Actor, upload: Upload, **choices: Unpack[Choices]) -> Job:
    """Start importing what the preview shows."""
    _check_is_waiting(by, upload)
    if "segments" not in upload.preview:
        raise RefusalError(
            upload.preview.get("error", worded("These files have not been read yet."))
        )
    if upload.purpose in (Purpose.DATASET, Purpose.FRIALLEL):
        if "slug" not in choices:
            raise RefusalError(worded("Give the new dataset a slug."))
        check_slug_is_free(choices["slug"])
    return _start(by, upload, Title("Import upload {number}", number=upload.pk), "store", choices)


def discard_upload(by: Actor, upload: Upload) -> None:
    _check_is_waiting(by, upload)
    uploads.erase(upload)


def read(report: Report, by: Actor, number: int) -> dict[str, Any]:
    """A refusal is this job's result, for the preview to show beside the ways to mend it."""
    upload = queries.upload_numbered(number)
    files = uploads.files_of(upload)

    def progress(count: int) -> None:
        report(0, worded_plural("Read {count} segment.", "Read {count} segments.", count))

    try:
        if upload.purpose in work.PURPOSES:
            found = work.preview(upload, files, progress)
        else:
            found = purposes.preview(upload.purpose, upload.dataset, files, progress)
    except RefusalError as refusal:
        found = {"error": str(refusal)}
    save_changes(upload, {"preview": found})
    return {}


def store(report: Report, by: Actor, number: int, **choices: Unpack[Choices]) -> dict[str, Any]:
    upload = queries.upload_numbered(number)
    total = max(upload.preview["segments"], 1)
    bring = work.store if upload.purpose in work.PURPOSES else _store_texts
    files = uploads.files_of(upload)
    result = bring(by, upload, files, lambda count: report(count / total, ""), **choices)
    with holding(job := this_attempt.get()):  # in one, as no later attempt could read the files
        save_changes(upload, {"is_stored": True})
        uploads.delete_files(upload)
        finish(job, result)
    return result


def _store_texts(
    by: Actor, upload: Upload, files: Files, progress: Progress, **choices: Unpack[Choices]
) -> dict[str, Any]:
    dataset = purposes.store(by, upload, files, progress, **choices)
    if dataset is None:
        page = "web:glossary" if choices.get("is_agreed") else "web:dictionaries"
        return {"url": reverse(page, args=[upload.organization.slug])}
    url = page_of(dataset)
    if choices.get("for_project"):
        org = upload.organization.slug
        url = reverse("web:new_project", args=[org], query={"dataset": dataset.slug})
    return {"dataset": dataset.slug, "url": url}


def _check_is_waiting(by: Actor, upload: Upload) -> None:
    require_role(by, Role.COORDINATOR)
    if upload.is_stored:
        raise RefusalError(worded("These files have been imported already."))
    if upload.job and not upload.job.finished_at:
        raise RefusalError(worded("These files are being read. Try again when that has finished."))


def _start(
    by: Actor, upload: Upload, title: Title, function: str, arguments: Mapping[str, object]
) -> Job:
    job = start(
        by,
        title,
        f"{__name__}.{function}",
        {"number": upload.pk, **arguments},
        page=reverse("web:preview", args=[upload.organization.slug, upload.pk]),
        here=_is_small(upload),
    )
    save_changes(upload, {"job": job})
    return job


def _is_small(upload: Upload) -> bool:
    files = uploads.files_of(upload)
    sources = [each for each in [*files.sources, files.metadata] if isinstance(each, Source)]
    return (
        sum(file.size for file in upload.files.all()) <= SMALL
        and not any(source.start(4).startswith(PACKED) for source in sources)
        and (upload.dataset is None or is_small(upload.dataset))
    )
