from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.archives.writing import write_archive
from multitext.jobs.actions import Report
from multitext.jobs.models import Job
from multitext.jobs.running import start
from multitext.organizations.audit import record
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import Actor, require_role


def start_archive(by: Member, *, page: str = "") -> Job:
    function = f"{__name__}.{make_archive.__name__}"
    return start(by, "Export all data", function, {}, role=Role.OWNER, page=page)


def make_archive(report: Report, by: Member) -> dict[str, Any]:
    file = TemporaryFile()  # noqa: SIM115 (the job closes it once it is stored)
    _export(by, file, report)
    return {"file": File(file, f"{by.organization.slug}-{timezone.now():%Y-%m-%d}.zip")}


def save_archive(by: Actor, path: Path) -> None:
    """Write the file whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".multitext-") as scratch:
        draft = Path(scratch, path.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            _export(by, file, lambda progress, message: None)
        draft.replace(path)


def _export(by: Actor, file: IO[bytes], report: Report) -> None:
    require_role(by, Role.OWNER)
    write_archive(file, report)
    record(by, "organization.export", gettext_noop("Exported all of the organization’s data"))
