"""Servers on loopback that can be stopped or killed, and started again with their port and data."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg
import redis

LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


class Server:
    """Runs for the length of a `with`. `probe` raises until it answers at `url`."""

    process: subprocess.Popen[bytes]

    def __init__(
        self,
        command: Sequence[str],
        log: Path,
        url: str = "",
        probe: Callable[[], object] = lambda: None,
        **options: Any,
    ) -> None:
        self.command, self.log, self.url = command, log, url
        self._probe, self._options = probe, options

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        with self.log.open("ab") as log:
            # A session of its own, so that after Ctrl-C it lasts until its clients have left.
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self._options
            )
        deadline = time.monotonic() + 120
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{self.log.stem} did not start:\n{self.log.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)  # on SIGTERM, PostgreSQL waits for its clients
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()

    def kill(self) -> None:
        """End it and its children without warning, as the loss of its host would."""
        for each in self.family():
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()

    def family(self) -> list[psutil.Process]:
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def _answers(self) -> bool:
        try:
            self._probe()
        except (psycopg.OperationalError, redis.ConnectionError, OSError):
            return False
        return True


def find_initdb() -> Path | None:
    """On PATH, or in the folder of the newest version, where Debian keeps it."""
    if found := shutil.which("initdb"):
        return Path(found).resolve()
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max(installed, key=lambda path: float(path.parents[1].name), default=None)


def find_redis() -> str | None:
    return shutil.which("redis-server")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def postgresql_in(folder: Path, *, durable: bool) -> Server:
    """The folder is empty, or an earlier one's."""
    initdb = find_initdb() or sys.exit("PostgreSQL is not installed: there is no initdb.")
    options: dict[str, Any] = {"cwd": folder}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root
        nobody = pwd.getpwnam("nobody")
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    if not (password := folder / "password").exists():
        password.write_text(secrets.token_hex(16))
        password.chmod(0o644)  # whatever the umask; the folder keeps it private
        create = [str(initdb), "data", "--no-sync", "--encoding=UTF8", f"--locale={LOCALE}"]
        create += ["--username=multitext", "--pwfile=password", "--auth=scram-sha-256"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
    port = free_port()
    url = f"postgresql://multitext:{password.read_text()}@127.0.0.1:{port}/postgres"
    start = [str(initdb.with_name("postgres")), "-D", "data", "-h", "127.0.0.1", f"-p{port}"]
    start += ["--unix-socket-directories=", "--max-connections=300", f"--fsync={durable}"]
    # Tests roll everything back, so statistics would say that each table is empty.
    start += [f"--autovacuum={durable}"]
    log = folder / "postgresql.log"
    return Server(
        start, log, url, lambda: psycopg.connect(url, connect_timeout=5).close(), **options
    )


def redis_in(folder: Path) -> Server:
    program = find_redis() or sys.exit("Redis is not installed: there is no redis-server.")
    port, password = free_port(), secrets.token_hex(16)
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    settings = f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n'
    (folder / "redis.conf").write_text(settings)

    def ping() -> None:
        with redis.from_url(url) as client:
            client.ping()

    return Server([program, "redis.conf"], folder / "redis.log", url, ping, cwd=folder)
