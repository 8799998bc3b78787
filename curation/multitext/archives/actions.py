from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.archives.writing import write_archive
from multitext.disk import whole_file
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.audit import record
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import Actor, require_role


def start_archive(by: Member, *, page: str = "") -> Job:
    function = f"{__name__}.{make_archive.__name__}"
    return start(by, Title("Export all data"), function, {}, role=Role.OWNER, page=page)


def make_archive(report: Report, by: Member) -> dict[str, Any]:
    file = TemporaryFile()  # noqa: SIM115 (the job closes it once it is stored)
    _export(by, file, report)
    return {"file": File(file, f"{by.organization.slug}-{timezone.now():%Y-%m-%d}.zip")}


def save_archive(by: Actor, path: Path) -> None:
    with whole_file(path) as file:
        _export(by, file, lambda progress, message: None)


def _export(by: Actor, file: IO[bytes], report: Report) -> None:
    require_role(by, Role.OWNER)
    write_archive(file, report)
    record(by, "organization.export", gettext_noop("Exported all of the organization’s data"))
