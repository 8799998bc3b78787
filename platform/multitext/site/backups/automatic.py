"""The backups that a site on SQLite keeps by itself, in its data folder."""

import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from multitext.disk import SCRATCH
from multitext.errors import RefusalError
from multitext.site.backups.taking import take_backup
from multitext.site.data.schema import applied_migrations

DAILY, UPGRADE = "daily", "before-upgrade"
KEPT = {DAILY: 5, UPGRADE: 3}
ROOM_LEFT = 500 * 2**20
LONGEST_BACKUP = timedelta(days=1)


def is_automatic() -> bool:
    return connection.vendor == "sqlite"


def daily_is_due() -> bool:
    return is_automatic() and not any(_folder().glob(f"{DAILY}-{timezone.now():%Y-%m-%d}-*.zip"))


def keep_backup(kind: str) -> Path:
    """Older ones go only once the new one is whole."""
    folder, now = _folder(), timezone.now()
    folder.mkdir(mode=0o700, exist_ok=True)
    for scratch in folder.glob(f"{SCRATCH}*"):  # of a backup that a power cut has ended
        if scratch.stat().st_mtime < (now - LONGEST_BACKUP).timestamp():
            shutil.rmtree(scratch)
    _require_room(folder)
    earlier = sorted(folder.glob(f"{kind}-*.zip"), reverse=True)
    schema = f"-schema{len(applied_migrations())}.zip"
    path = folder / f"{kind}-{now:%Y-%m-%d-%H%M%S}{schema}"
    take_backup(path)
    # An upgrade that fails at each start must not push out the backup from before its first try.
    others = [each for each in earlier if kind == DAILY or not each.name.endswith(schema)]
    for old in set(earlier) - {path, *others[: KEPT[kind] - 1]}:
        old.unlink()
    return path


def _folder() -> Path:
    return Path(settings.HOME, "backups")


def _require_room(folder: Path) -> None:
    """A full disk would stop every translator."""
    files = [Path(connection.settings_dict["NAME"]), *Path(settings.MEDIA_ROOT).rglob("*")]
    needed = ROOM_LEFT + sum(file.stat().st_size for file in files if file.is_file())
    if shutil.disk_usage(folder).free < needed:
        raise RefusalError(f"A backup in {folder} needs {needed / 2**20:,.0f} MB free. Make room.")
