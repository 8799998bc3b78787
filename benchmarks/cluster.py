"""A site as real processes on loopback, each of which can be stopped, killed and started again."""

import json
import os
from contextlib import suppress
from unittest import mock

import psutil

from benchmarks.crowd import Login
from scripts.servers import Server, free_port, postgresql_in, redis_in
from scripts.services import OWN_SITE
from tests.product import LOOPBACK, Product


class Cluster(Product):
    """PostgreSQL, Redis, `web-1` and so on, a worker and beat. Embedded, it is `web-1` alone.

    with Cluster(folder) as cluster:
        logins = cluster.populate(segments=1000, team=20)
        cluster.launch()
        cluster.servers["redis"].kill()
        cluster.servers["redis"].start()
    """

    def __init__(self, folder, *, embedded=False):
        with mock.patch.dict(os.environ, dict.fromkeys(OWN_SITE, "")):
            super().__init__(folder)
        for name in (*OWN_SITE, "PYTHONDONTWRITEBYTECODE"):  # an installed product is compiled
            self.env.pop(name, None)
        self.embedded, self.servers = embedded, {}

    def __enter__(self):
        self.folder.mkdir(exist_ok=True)
        self.folder.chmod(0o711)  # PostgreSQL may run as another user
        if not self.embedded:
            database = postgresql_in(self._private("postgresql"), durable=True)
            self.env["DATABASE_URL"] = self._keep("postgresql", database).url
            self.env["REDIS_URL"] = self._keep("redis", redis_in(self._private("redis"))).url
        return self

    def populate(self, **sizes):
        """Fill it as `benchmarks.population` does, unless an earlier run has. Return the logins."""
        if not (record := self.folder / "logins.json").exists():
            options = [f"--{name}={value}" for name, value in sizes.items()]
            record.write_text(self.run_module("benchmarks.population", *options))
        return [Login(**each) for each in json.loads(record.read_text())]

    def launch(self, webs=2, *, background=True):
        """Start the site, unless it has been started."""
        if self.urls:
            return
        if background and not self.embedded:
            self.add("worker", "worker")
            self.add("beat", "beat")
        for number in range(1, (1 if self.embedded else webs) + 1):
            self._add_web(f"web-{number}")
        self.url = self.urls[0]

    def add(self, name, *arguments, **waiting):
        """Start a lasting command, such as a second beat."""
        command, log = [self.command, *map(str, arguments)], self.folder / f"{name}.log"
        return self._keep(name, Server(command, log, env=self.env, cwd=self.folder, **waiting))

    @property
    def urls(self):
        return [each.url for name, each in self.servers.items() if name.startswith("web-")]

    def cpu_seconds(self):
        """By server, with its children's."""
        spent = dict.fromkeys(self.servers, 0.0)
        for name, server in self.servers.items():
            for process in server.family():
                with suppress(psutil.NoSuchProcess):
                    spent[name] += sum(process.cpu_times()[:4])
        return spent

    def _add_web(self, name):
        url = f"http://127.0.0.1:{(port := free_port())}"

        def probe():
            LOOPBACK.open(f"{url}/healthz", timeout=60).close()

        self.add(name, "serve", "--port", port, url=url, probe=probe)

    def _keep(self, name, server):
        self.servers[name] = self.enter_context(server)
        return server

    def _private(self, name):
        (self.folder / name).mkdir(mode=0o700, exist_ok=True)
        return self.folder / name
