"""Keep an upload's files in Django's storage until they are imported, or for two days."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import IO, cast

from django.conf import settings
from django.core.files.uploadedfile import TemporaryUploadedFile
from django.db import transaction
from django.utils import timezone

from multitext.datasets.files import Files
from multitext.datasets.models import Upload, UploadedFile
from multitext.errors import RefusalError
from multitext.formats.sources import Source
from multitext.jobs.models import UNFINISHED, Job
from multitext.languages.wording import grouped, worded

KEPT = timedelta(days=2)
MAX_WAITING = 20


def keep(
    upload: Upload, files: Sequence[TemporaryUploadedFile], metadata: TemporaryUploadedFile | None
) -> None:
    received = [*files, metadata] if metadata else files
    if sum(file.size or 0 for file in received) > settings.MAX_UPLOAD_SIZE:
        raise RefusalError(
            worded(
                "An upload holds at most {limit} MB.", limit=grouped(settings.MAX_UPLOAD_SIZE >> 20)
            )
        )
    if Upload.objects.filter(is_stored=False).count() >= MAX_WAITING:
        raise RefusalError(
            worded("{limit} uploads are waiting. Import or discard one of them.", limit=MAX_WAITING)
        )
    upload.save()
    try:
        for file in received:
            UploadedFile.objects.create(
                upload=upload,
                name=file.name or "",
                size=file.size or 0,
                content=file,
                is_metadata=file is metadata,
            )
    except BaseException:
        erase(upload)
        raise


def files_of(upload: Upload) -> Files:
    kept = sorted(upload.files.all(), key=lambda file: file.pk)
    sources = {file: Source(file.name, partial(_opened, file)) for file in kept}
    metadata = next((sources[file] for file in kept if file.is_metadata), None)
    return Files([sources[f] for f in kept if not f.is_metadata], metadata, **upload.options)


def delete_files(upload: Upload) -> None:
    """Only once the change that makes them needless is committed."""
    files = UploadedFile.objects.filter(upload=upload)
    contents = [file.content for file in files]
    files.update(content="")  # or doctor and backups would miss them
    for content in contents:
        transaction.on_commit(partial(content.delete, save=False))


def erase(upload: Upload) -> None:
    delete_files(upload)
    upload.delete()


def discard_old_uploads() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - KEPT)
    for upload in old.exclude(job__in=Job.objects.filter(UNFINISHED)):
        erase(upload)


@contextmanager
def _opened(file: UploadedFile) -> Iterator[IO[bytes]]:
    """A stream of its own each time, as readers open a file more than once."""
    with file.content.storage.open(file.content.name) as opened:
        yield cast(IO[bytes], opened.file)
