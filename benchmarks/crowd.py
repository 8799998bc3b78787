"""Members at work as the workspace has them: signed in, with an outbox, and a socket for hints."""

import http.client
import json
import random
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets import WebSocketException
from websockets.sync.client import connect

from tests.product import submission

TIMEOUT, FIRST_BACKOFF, LONGEST_BACKOFF, MAX_ACTIONS = 60, 2, 60, 200  # as in the workspace


class Login(NamedTuple):
    org: str
    username: str
    token: str
    session: str


class Attempt(NamedTuple):
    at: float
    """By `time.monotonic`."""
    seconds: float
    fault: str
    """An HTTP status or an error's name. Empty if it was answered."""


class Phone:
    """One member's device. An action leaves its outbox only when the server has answered its id."""

    def __init__(self, login, urls):
        self.login, self.urls = login, list(urls)
        self.leases, self.outbox, self.attempts = [], [], []
        self.answered = []
        """Each action with its result. A text that was written holds its action's id."""
        self.failures, self._socket = 0, None
        csrf = secrets.token_hex(16)
        self._headers = {
            "Cookie": f"sessionid={login.session}; csrftoken={csrf}",
            "X-CSRFToken": csrf,
        }

    def write(self):
        """Finish a lease, reviews first, if there is one. Every third review is an edit."""
        if self.leases:
            self.leases.remove(lease := max(self.leases, key=lambda each: each["round"]))
            action = submission(lease, lease["text"])
            if not lease["round"] or lease["id"] % 3 == 0:
                action["text"] = f"{'ߒߞߏ ' * 30}{action['id']}"
            self.outbox.append(action)

    def sync(self):
        """Return whether it was answered. After a fault, the next goes to another web process."""
        sent, waiting = self.outbox[:MAX_ACTIONS], self.outbox[MAX_ACTIONS:]
        holding = [each["id"] for each in self.leases] + [each["assignment"] for each in waiting]
        start = time.monotonic()
        fault, answer = self._post({"actions": sent, "holding": holding})
        self.attempts.append(Attempt(start, time.monotonic() - start, fault))
        self.failures = self.failures + 1 if fault else 0
        if fault:
            self.urls.append(self.urls.pop(0))
            return False
        self.answered += zip(sent, answer["results"], strict=True)
        kept = [each for each in self.leases if each["id"] not in answer["revoked"]]
        self.leases, self.outbox = kept + answer["assignments"], waiting
        return True

    def listen(self):
        """Have a socket open. Its hints go unheeded, since a member at work syncs anyway."""
        if self._socket is None or self._socket.close_code is not None:
            origin = self.urls[0]
            url = f"{origin.replace('http', 'ws', 1)}/ws/orgs/{self.login.org}/"
            options = {"additional_headers": self._headers, "max_queue": None, "proxy": None}
            with suppress(OSError, WebSocketException):
                self._socket = connect(url, origin=origin, close_timeout=1, **options)

    def hang_up(self):
        if self._socket:
            self._socket.close()

    def _post(self, body):
        connection = http.client.HTTPConnection(urlsplit(self.urls[0]).netloc, timeout=TIMEOUT)
        path = f"/api/v1/orgs/{self.login.org}/sync/"
        headers = self._headers | {"Content-Type": "application/json"}
        try:
            connection.request("POST", path, json.dumps(body).encode(), headers)
            response = connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException) as error:
            return type(error).__name__, None
        finally:
            connection.close()
        return ("", json.loads(content)) if response.status == 200 else (str(response.status), None)


class Crowd(ExitStack):
    """For the length of a `with`, each member submits every `interval` seconds, answered or not.

    They have their first leases when it starts, and have emptied their outboxes when it ends.
    """

    def __init__(self, logins, urls, interval=5.0):
        super().__init__()
        self.interval, self._ended = interval, Event()
        self.phones = [
            Phone(login, urls[n % len(urls) :] + urls[: n % len(urls)])
            for n, login in enumerate(logins)
        ]

    def __enter__(self):
        for phone in self.phones:
            self.callback(phone.hang_up)
            assert phone.sync(), phone.attempts
            phone.attempts.clear()
            phone.listen()
        pool = self.enter_context(ThreadPoolExecutor(len(self.phones)))
        for phone in self.phones:
            self.callback(pool.submit(self._work, phone).result)
        self.callback(self._ended.set)
        return self

    @property
    def attempts(self):
        return [each for phone in self.phones for each in phone.attempts]

    @property
    def answered(self):
        return [each for phone in self.phones for each in phone.answered]

    def _work(self, phone):
        chance, never = random.Random(phone.login.username), float("inf")
        due, retry = time.monotonic() + chance.uniform(0, self.interval), never
        while not self._ended.wait(min(due, retry) - time.monotonic()):
            while due <= time.monotonic():
                phone.write()
                due += self.interval
            if phone.sync():
                retry = never
                phone.listen()
            else:
                pause = min(FIRST_BACKOFF * 2 ** (phone.failures - 1), LONGEST_BACKOFF)
                retry = time.monotonic() + pause * chance.uniform(0.5, 1)
        deadline = time.monotonic() + TIMEOUT
        while phone.outbox and time.monotonic() < deadline:
            time.sleep(0 if phone.sync() else 1)
