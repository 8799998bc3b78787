"""Take the day's backup in a process of its own, so that the server stays quick and small."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from multitext.site.backups import SECONDS_BETWEEN_LOOKS
from multitext.site.backups.automatic import daily_is_due

COMMAND = [sys.executable, "-P", "-m", __name__.rpartition(".")[0]]


@contextmanager
def daily_backups() -> Iterator[None]:
    stopped = Event()

    def watch() -> None:
        while not stopped.wait(SECONDS_BETWEEN_LOOKS):
            if daily_is_due():
                subprocess.run(COMMAND, check=False)  # noqa: S603

    Thread(target=watch, name="daily-backups", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
