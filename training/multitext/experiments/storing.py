"""An experiment's files go through Django's storage alone: its workers share no disk."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile

from multitext.experiments.models import FILES, Experiment
from multitext.jobs.actions import holding
from multitext.jobs.files import storage_path
from multitext.jobs.outages import is_outage
from multitext.jobs.running import this_attempt

T = TypeVar("T")


def store(experiment: Experiment, **changes: object) -> None:
    """Save fields, new files among them: all or none, and only if this attempt still has the job.

    A file is whole in the storage before any row names it, and goes only when none does.
    """
    replaced = [getattr(experiment, field).name for field in changes if field in FILES]
    stored = {
        field: default_storage.save(storage_path(experiment, field), file)
        for field, file in changes.items()
        if isinstance(file, File)
    }
    try:
        with holding(this_attempt.get()):
            Experiment.objects.filter(pk=experiment.pk).update(**changes | stored)
    except Exception as error:
        # A database that is lost during a commit may have made it, and so name either file.
        replaced = [] if is_outage(error) else list(stored.values())
        raise
    finally:
        for name in filter(None, replaced):
            default_storage.delete(name)
    experiment.refresh_from_db(fields=list(changes))


def packed(value: object) -> "File[bytes]":
    return ContentFile(gzip.compress(msgspec.json.encode(value), compresslevel=1))


def unpacked(file: FieldFile, shape: type[T]) -> T:
    with default_storage.open(str(file.name)) as stream:
        return msgspec.json.decode(gzip.decompress(stream.read()), type=shape)


@contextmanager
def zipped(folder: Path, *, compress: bool) -> Iterator["File[bytes]"]:
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED if compress else ZIP_STORED, compresslevel=1) as out:
            for path in sorted(folder.rglob("*")):
                out.write(path, path.relative_to(folder))
        file.seek(0)
        yield File(file)


def unzip(file: FieldFile, folder: Path) -> None:
    with default_storage.open(str(file.name)) as stream, ZipFile(stream) as archive:
        archive.extractall(folder)
