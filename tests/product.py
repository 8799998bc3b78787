"""The installed product, driven from outside: its command, its server and its API."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

CHECKOUT = Path(__file__).parents[1]
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def submission(assignment, text):
    return {"id": str(uuid.uuid4()), "type": "submit", "assignment": assignment["id"], "text": text}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain."
        time.sleep(0.05)
    return value


@contextmanager
def own_database(url, copy_of=None):
    """The URL of a new database on the same PostgreSQL server."""
    name = f"multitext_{uuid.uuid4().hex}"
    template = f" TEMPLATE {urlsplit(copy_of).path[1:]}" if copy_of else ""
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}{template}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Product(ExitStack):
    """A site in a folder, on the back end that DATABASE_URL and REDIS_URL choose.

    It is empty, unless it starts as a copy of another.
    """

    def __init__(self, folder, command=None, copy_of=None):
        super().__init__()
        self.folder = Path(folder)
        self.command = str(command or Path(sys.executable).with_name("multitext"))
        self.env = {**os.environ, "MULTITEXT_HOME": str(self.folder / "home")}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        if url := self.env.get("DATABASE_URL"):
            original = copy_of and copy_of.env["DATABASE_URL"]
            self.env["DATABASE_URL"] = self.enter_context(own_database(url, original))
        if copy_of:
            shutil.copytree(copy_of.folder / "home", self.folder / "home")

    def use_settings(self, module):
        self.env |= {"DJANGO_SETTINGS_MODULE": module, "PYTHONPATH": str(CHECKOUT)}

    def gather_statistics(self):
        """What PostgreSQL's autovacuum, which the tests' server lacks, does within a minute."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url, autocommit=True) as database:
                database.execute("ANALYZE")

    def attempt(self, *arguments, input=None):
        return subprocess.run(
            [self.command, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            input=input,
            capture_output=True,
            encoding="utf-8",
            start_new_session=True,  # so that a password prompt reads `input`, not the terminal
        )

    def run(self, *arguments, input=None):
        done = self.attempt(*arguments, input=input)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def run_module(self, module, *arguments, input=None):
        """Run a module of this repository on the site's data, and return what it prints."""
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(command, input=input, env=self.env, cwd=CHECKOUT, text=True)

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))

    def member(self, org, username, *options):
        """Add a member and return their token."""
        self.run("member", "add", org, username, *options)
        return self.run("token", "create", org, username).strip()

    def start(self, *arguments):
        """Start a lasting command. What it prints is added to `self.log(COMMAND)`."""
        with (self.folder / f"{arguments[0]}.log").open("ab") as log:
            process = subprocess.Popen(
                [self.command, *map(str, arguments)],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.callback(_stop, process)
        return process

    def log(self, command="serve"):
        path = self.folder / f"{command}.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def serve(self, *options, port=0):
        """Start the server as `self.server`, and wait until it answers at `self.url`."""
        earlier = len(self.log())
        self.server = self.start("serve", "--port", port, *options)

        def address():
            assert self.server.poll() is None, self.log()
            return re.search(r"is at (http://\S+)/ ", self.log()[earlier:])

        self.url = wait_for(address)[1]
        LOOPBACK.open(f"{self.url}/healthz", timeout=60).close()

    def request(self, path, token=None, body=None):
        """GET, or POST when there is a body. Return the status and the answer's bytes."""
        headers = {} if body is None else {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Token {token}"
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        try:
            request = urllib.request.Request(self.url + path, data, headers)
            with LOOPBACK.open(request, timeout=60) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read()

    def sync(self, org, token, **body):
        status, answer = self.request(f"/api/v1/orgs/{org}/sync/", token, body)
        assert status == 200, answer
        return json.loads(answer)


class QuickProduct(Product):
    """Its `run` forks from a process that has the product loaded. `attempt` still starts anew."""

    forks = forked_env = None

    def run(self, *arguments, input=None):
        return self.run_module("multitext", *arguments, input=input)

    def run_module(self, *arguments, input=None):
        if self.forked_env != self.env:
            self.forked_env = dict(self.env)
            self.forks = self.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", "tests.forks"],
                    env={**self.env, "PYTHONPATH": str(CHECKOUT)},
                    cwd=self.folder,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                    start_new_session=True,
                )
            )
        self.forks.stdin.write(json.dumps([list(map(str, arguments)), input or ""]) + "\n")
        self.forks.stdin.flush()
        status, output, messages = json.loads(self.forks.stdout.readline())
        assert status == 0, messages
        return output


def _stop(process):
    process.terminate()
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
