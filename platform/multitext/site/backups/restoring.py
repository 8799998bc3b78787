"""Load a backup into an empty site, in one transaction."""

import os
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from multitext.disk import whole_file
from multitext.errors import RefusalError
from multitext.organizations.scopes import all_organizations
from multitext.site.backups import layout, rows, tables
from multitext.site.data.database import migrate, schema_lock
from multitext.site.data.emptiness import site_is_empty
from multitext.site.data.schema import Model, applied_migrations, models_after
from multitext.workflows.models import Assignment


def restore_backup(path: Path) -> layout.Manifest:
    with _opened(path) as archive, schema_lock():
        manifest = msgspec.json.decode(archive.read(layout.MANIFEST), type=layout.Manifest)
        if manifest.format > layout.FORMAT:
            raise RefusalError(f"{path} needs multitext {manifest.multitext} or newer.")
        models, key = models_after(manifest.migrations), archive.read(layout.SECRET_KEY)
        _require_key(key, path)
        with ExitStack() as undo:
            with connection.constraint_checks_disabled(), transaction.atomic():
                _rebuild(archive, manifest, models)
                if any(each._meta.label == Assignment._meta.label for each in models):
                    _skip_lost_assignments()
                _store_files(archive, manifest.files, undo)
                with whole_file(settings.HOME / layout.SECRET_KEY) as file:
                    file.write(key)
            undo.pop_all()
    settings.SECRET_KEY = key.decode()  # a migration may have to read what it has encrypted
    migrate(back_up=False)
    _skip_lost_assignments()  # again, since SQLite forgets it on rebuilding a table
    tables.gather_statistics()
    return manifest


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (BadZipFile, EOFError, KeyError, zlib.error, msgspec.DecodeError) as error:
        raise RefusalError(f"{path} is not a whole backup of a site: {error}") from error


def _require_key(key: bytes, path: Path) -> None:
    """With another key, stored API keys and join links would silently stop working."""
    if os.environ.get("MULTITEXT_SECRET_KEY", "").encode() not in (b"", key):
        raise RefusalError(
            "MULTITEXT_SECRET_KEY is not the key of the site that was backed up. Unset it, or "
            f"set it to what `unzip -p {path} {layout.SECRET_KEY}` prints."
        )


def _rebuild(archive: ZipFile, manifest: layout.Manifest, models: Sequence[Model]) -> None:
    if not site_is_empty():
        raise RefusalError(
            "This site has accounts or organizations already. Restore into a new MULTITEXT_HOME "
            "or an empty database."
        )
    tables.drop(models_after(applied_migrations()))
    last_of_each_app = dict(sorted(manifest.migrations))
    MigrationExecutor(connection).migrate(list(last_of_each_app.items()))
    with tables.loading(models):
        for model in models:
            with archive.open(layout.table_entry(model._meta.db_table)) as entry:
                rows.load(model, entry)


def _skip_lost_assignments() -> None:
    """Devices hold ids from after the backup. Given out again, they would name other segments."""
    with all_organizations():
        tables.skip_ids(Assignment, up_to=time.time_ns() // 1_000_000)


def _store_files(archive: ZipFile, names: Sequence[str], undo: ExitStack) -> None:
    """A file that the storage has is the same one: names are random, and never used twice."""
    for name in names:
        entry = archive.getinfo(layout.file_entry(name))
        if default_storage.exists(name) and default_storage.size(name) == entry.file_size:
            continue
        default_storage.delete(name)  # the part that an interrupted restore has left
        undo.callback(default_storage.delete, name)
        with archive.open(entry) as content:
            file = File(content)
            file.size = entry.file_size
            default_storage.save(name, file)
