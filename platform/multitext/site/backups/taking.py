"""Take a backup, whether or not the site is serving. It changes nothing, not even to migrate."""

import shutil
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from multitext.disk import whole_file
from multitext.errors import RefusalError
from multitext.organizations.moment import one_moment
from multitext.site.backups import layout, rows
from multitext.site.data.schema import Model, applied_migrations, models_after, stored_files


def take_backup(path: Path) -> layout.Manifest:
    migrations = applied_migrations()
    models = models_after(migrations)
    with whole_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        # Files never change, but a job may delete one. So most are copied before the snapshot.
        copied = _copy_files(archive, stored_files(models))
        with one_moment():
            if applied_migrations() != migrations:
                raise RefusalError("The database is being upgraded. Try again after that.")
            taken_at, named = timezone.now(), stored_files(models)
            copied |= _copy_files(archive, named - copied)
            counts = {model._meta.db_table: _dump(archive, model) for model in models}
        manifest = layout.Manifest(
            multitext=version("multitext"),
            taken_at=taken_at,
            migrations=migrations,
            rows=counts,
            files=sorted(named & copied),
            lost_files=sorted(named - copied),
        )
        archive.writestr(layout.SECRET_KEY, settings.SECRET_KEY)
        archive.writestr(layout.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _dump(archive: ZipFile, model: Model) -> int:
    with archive.open(layout.table_entry(model._meta.db_table), "w", force_zip64=True) as entry:
        return rows.dump(model, entry)


def _copy_files(archive: ZipFile, names: set[str]) -> set[str]:
    """Return those that were there. One lost file must not keep the rest from being saved."""
    copied = set()
    for name in sorted(names):
        try:
            stored = default_storage.open(name)
        except FileNotFoundError:
            continue
        as_it_is = ZipInfo(layout.file_entry(name))  # nearly all are compressed already
        with stored, archive.open(as_it_is, "w", force_zip64=True) as entry:
            shutil.copyfileobj(stored, entry)
        copied.add(name)
    return copied
