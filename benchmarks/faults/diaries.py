"""What each phone was given and was told, kept apart from anything that the site stores."""

import time
from typing import NamedTuple

from benchmarks.crowd import Phone


class Submission(NamedTuple):
    username: str
    lease: dict
    text: str
    status: str
    sent_at: float
    """For the first time, by the true clock."""
    answered_at: float

    @property
    def key(self):
        return self.lease["id"], self.username, self.text


class Diary:
    def __init__(self, username):
        self.username, self.leases, self.submissions = username, {}, {}
        self.failures = []
        """When each sync failed, and how."""
        self._sent_at = {}

    def sending(self, request):
        for action in request["actions"]:
            self._sent_at.setdefault(action["id"], time.time())

    def answered(self, request, answer):
        for action, result in zip(request["actions"], answer["results"], strict=True):
            lease, times = (
                self.leases[action["assignment"]],
                (self._sent_at[action["id"]], time.time()),
            )
            told = Submission(self.username, lease, action["text"], result["status"], *times)
            self.submissions.setdefault(action["id"], told)
        self.leases |= {lease["id"]: lease for lease in answer["assignments"]}

    @property
    def unanswered(self):
        return len(self._sent_at) - len(self.submissions)


class Witness(Phone):
    def __init__(self, login, urls):
        super().__init__(login, urls)
        self.diary = Diary(login.username)

    def _post(self, body):
        self.diary.sending(body)
        fault, answer = super()._post(body)
        if fault:
            self.diary.failures.append((time.time(), fault))
        else:
            self.diary.answered(body, answer)
        return fault, answer
