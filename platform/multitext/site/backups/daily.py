"""Take the day's backup in a process of its own, so that the server stays quick and small."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import django

from multitext.errors import RefusalError
from multitext.jobs.child import NICENESS
from multitext.site.backups.automatic import DAILY, daily_is_due, keep_backup

SECONDS_BETWEEN_LOOKS = 600


@contextmanager
def daily_backups() -> Iterator[None]:
    stopped = Event()

    def watch() -> None:
        while not stopped.wait(SECONDS_BETWEEN_LOOKS):
            if daily_is_due():
                subprocess.run([sys.executable, "-P", "-m", __name__], check=False)  # noqa: S603

    Thread(target=watch, name="daily-backups", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()
    try:
        keep_backup(DAILY)
    except (RefusalError, OSError) as error:
        sys.exit(f"The daily backup failed: {error}")


if __name__ == "__main__":
    main()
