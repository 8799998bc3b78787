"""What a survey finds: a timing for each name, or why it has none."""

from typing import NamedTuple

from benchmarks.timing import Timing

FORM = "Takes only a form, whose action is timed as an endpoint"
OFF = "Switched off by default"
NOT_OFFERED = "One of Django's admin addresses that the product does not use"
EXCUSES = (FORM, OFF, NOT_OFFERED)
"""Any other reason fails the survey."""


class Finding(NamedTuple):
    kind: str
    name: str
    timing: Timing | None = None
    remark: str = ""

    @property
    def is_fault(self):
        return not self.timing and self.remark not in EXCUSES


def of_response(kind, name, response, timing):
    if response.status_code < 400:
        return Finding(kind, name, timing)
    return Finding(kind, name, remark=f"Answers {response.status_code}")
