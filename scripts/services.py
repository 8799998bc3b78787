"""Run a command against a throwaway PostgreSQL and Redis: python -m scripts.services COMMAND...

The command finds them in DATABASE_URL and REDIS_URL, and an empty folder in MULTITEXT_HOME.
"""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from scripts.servers import postgresql_in, redis_in

OWN_SITE = (
    "DATABASE_URL",
    "REDIS_URL",
    "EMAIL_URL",
    "MULTITEXT_URL",
    "MULTITEXT_STORAGE",
    "MULTITEXT_SECRET_KEY",
    "MULTITEXT_TWO_FACTOR",
    "MULTITEXT_OIDC_ISSUER",
)


@contextmanager
def services(*, durable: bool) -> Iterator[dict[str, str]]:
    """Start both servers, and give the environment variables that lead to them."""
    with (
        TemporaryDirectory(prefix="multitext-postgresql-") as data,
        TemporaryDirectory(prefix="multitext-redis-") as settings,
        postgresql_in(Path(data), durable=durable) as database,
        redis_in(Path(settings)) as redis,
    ):
        yield {"DATABASE_URL": database.url, "REDIS_URL": redis.url}


@contextmanager
def started(
    command: Sequence[str], output: IO[str] | None = None, **variables: str
) -> Iterator[subprocess.Popen[bytes]]:
    """Start a command out of reach of the developer's own site."""
    own_site = (*OWN_SITE, "DJANGO_SETTINGS_MODULE")
    env = {name: value for name, value in os.environ.items() if name not in own_site}
    with TemporaryDirectory(prefix="multitext-home-") as home:
        env |= {"MULTITEXT_HOME": home, **variables}
        with subprocess.Popen(command, env=env, stdout=output, stderr=output) as process:
            try:
                yield process
            finally:
                process.send_signal(signal.SIGINT)


def clean_up_on_signals() -> None:
    """Unwind when told to stop, so that no server outlives this process."""
    for each in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _frame: sys.exit(128 + number))


def main(command: list[str]) -> int:
    if not command or command[0] in ("-h", "--help"):
        sys.exit(__doc__)
    if not shutil.which(command[0]):
        sys.exit(f"There is no command {command[0]}.")
    clean_up_on_signals()
    with services(durable=True) as urls, started(command, None, **urls) as process:
        return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
