"""Time commands and requests, and read a process's memory. Linux only."""

import http.client
import io
import json
import os
import re
import shutil
import subprocess
import time
import uuid
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from urllib.parse import urlsplit


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:.0f} MB"


def command_cost(product, *arguments):
    """The whole command, start-up included.

    A child's peak memory starts from its parent's, so this process streams whatever is large.
    """
    command = [product.command, *map(str, arguments)]
    with TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, env=product.env, cwd=product.folder, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        assert process.returncode == 0, output.read()
    return Cost(seconds, usage.ru_utime + usage.ru_stime, _megabytes(usage.ru_maxrss))


def resident_memory(process, *, peak=False):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return _megabytes(int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[1]))


def _megabytes(kibibytes):
    return kibibytes * 1024 / 1e6


class Client:
    """A member's requests. Each is timed from connecting to the last byte of its answer."""

    def __init__(self, product, org, token):
        self.address = urlsplit(product.url).netloc
        self.root = f"/api/v1/orgs/{org}/"
        self.headers = {"Authorization": f"Token {token}"}

    def get(self, path):
        with Path(os.devnull).open("wb") as nowhere:
            return self._send("GET", path, nowhere)

    def post(self, path, **fields):
        """Return the seconds and the answer."""
        headers, answer = {"Content-Type": "application/json"}, io.BytesIO()
        seconds = self._send("POST", path, answer, json.dumps(fields).encode(), headers)
        return seconds, json.loads(answer.getvalue())

    def upload(self, path, files, **fields):
        boundary = uuid.uuid4().hex
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        with TemporaryFile() as body:
            for name, value in fields.items():
                body.write(f'{part}"{name}"\r\n\r\n{value}\r\n'.encode())
            for file in files:
                body.write(f'{part}"files"; filename="{file.name}"\r\n\r\n'.encode())
                with file.open("rb") as content:
                    shutil.copyfileobj(content, body)
                body.write(b"\r\n")
            body.write(f"--{boundary}--\r\n".encode())
            headers = {
                "Content-Type": f"multipart/form-data; boundary={boundary}",
                "Content-Length": body.tell(),
            }
            body.seek(0)
            return self._send("POST", path, io.BytesIO(), body, headers)

    def _send(self, method, path, sink, body=None, headers=None):
        connection = http.client.HTTPConnection(self.address, timeout=900, blocksize=2**20)
        with closing(connection):
            start = time.perf_counter()
            connection.request(method, self.root + path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            assert response.status < 300, (path, response.status, response.read())
            shutil.copyfileobj(response, sink)
            return time.perf_counter() - start
