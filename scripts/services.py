"""Run a command against a throwaway PostgreSQL and Redis: services.py COMMAND...

The command finds them in DATABASE_URL and REDIS_URL, and an empty folder in MULTITEXT_HOME.
"""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import psycopg
import redis

LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


def find_initdb() -> Path | None:
    """On PATH, or in the folder of the newest version, where Debian keeps it."""
    if found := shutil.which("initdb"):
        return Path(found).resolve()
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max(installed, key=lambda path: float(path.parents[1].name), default=None)


def find_redis() -> str | None:
    return shutil.which("redis-server")


@contextmanager
def services(*, durable: bool) -> Iterator[dict[str, str]]:
    """Start both servers, and give the environment variables that lead to them."""
    with _postgresql(durable=durable) as database_url, _redis() as redis_url:
        yield {"DATABASE_URL": database_url, "REDIS_URL": redis_url}


def run(command: Sequence[str], **variables: str) -> int:
    """Run a command out of reach of the developer's own site, and return its exit status."""
    own_site = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE")
    env = {name: value for name, value in os.environ.items() if name not in own_site}
    with TemporaryDirectory(prefix="multitext-home-") as home:
        env |= {"MULTITEXT_HOME": home, **variables}
        with _running(command, env=env) as process:
            return process.wait()


def clean_up_on_signals() -> None:
    """Unwind when told to stop, so that no server outlives this process."""
    for each in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _frame: sys.exit(128 + number))


@contextmanager
def _postgresql(*, durable: bool) -> Iterator[str]:
    initdb = find_initdb() or sys.exit("PostgreSQL is not installed: there is no initdb.")
    port, password = _free_port(), secrets.token_hex(16)
    url = f"postgresql://multitext:{password}@127.0.0.1:{port}/postgres"
    with TemporaryDirectory(prefix="multitext-postgresql-") as folder:
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        password_file = Path(folder, "password")
        password_file.write_text(password)
        password_file.chmod(0o644)  # whatever the umask; the folder keeps it private
        create = [str(initdb), "data", "--no-sync", "--encoding=UTF8", f"--locale={LOCALE}"]
        create += ["--username=multitext", "--pwfile=password", "--auth=scram-sha-256"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        start = [str(initdb.with_name("postgres")), "-D", "data", "-h", "127.0.0.1", f"-p{port}"]
        start += ["--unix-socket-directories=", "--max-connections=300", f"--fsync={durable}"]
        # Tests roll everything back, so statistics would say that each table is empty.
        start += [f"--autovacuum={durable}"]
        with _server(start, lambda: psycopg.connect(url, connect_timeout=5).close(), **options):
            yield url


@contextmanager
def _redis() -> Iterator[str]:
    program = find_redis() or sys.exit("Redis is not installed: there is no redis-server.")
    port, password = _free_port(), secrets.token_hex(16)
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    with TemporaryDirectory(prefix="multitext-redis-") as folder, redis.from_url(url) as client:
        settings = f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n'
        Path(folder, "redis.conf").write_text(settings)
        with _server([program, "redis.conf"], client.ping, cwd=folder):
            yield url


@contextmanager
def _server(command: Sequence[str], connect: Callable[[], Any], **options: Any) -> Iterator[None]:
    # A session of its own, so that after Ctrl-C the server lasts until its clients have left.
    options |= {"stderr": subprocess.STDOUT, "start_new_session": True}
    with (
        TemporaryFile("w+") as log,
        _running(command, stdout=log, **options) as process,
    ):
        deadline = time.monotonic() + 60
        while not _answers(connect):
            if process.poll() is not None or time.monotonic() > deadline:
                log.seek(0)
                sys.exit(f"{command[0]} did not start:\n{log.read()}")
            time.sleep(0.05)
        yield


@contextmanager
def _running(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.send_signal(signal.SIGINT)  # on SIGTERM, PostgreSQL waits for its clients
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _answers(connect: Callable[[], Any]) -> bool:
    try:
        connect()
    except (psycopg.OperationalError, redis.ConnectionError):
        return False
    return True


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def main(command: list[str]) -> int:
    if not command or command[0] in ("-h", "--help"):
        sys.exit(__doc__)
    if not shutil.which(command[0]):
        sys.exit(f"There is no command {command[0]}.")
    clean_up_on_signals()
    with services(durable=True) as urls:
        return run(command, **urls)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
