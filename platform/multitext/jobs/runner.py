"""Run jobs, each in a child process that a thread of the worker watches.

The worker stays free for its other tasks, and a job's memory goes when its process does. This is
`subprocess` because Celery's prefork workers are daemonic, which rules out `multiprocessing`.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import ParamSpec, TypeVar

from django.db import connections
from django.utils import translation

from multitext.jobs import actions, queries
from multitext.jobs.child import OUTAGE, end_group
from multitext.jobs.models import Job, Lane
from multitext.jobs.outages import is_outage
from multitext.jobs.running import wake_a_worker
from multitext.languages.wording import worded
from multitext.organizations.scopes import all_organizations

HEARTBEAT_SECONDS = 10
RETRY_SECONDS = 1
KILLED = -9

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Slot:
    """Room for one job at a time."""

    lane: Lane
    gpu: str = ""
    """The only one that its jobs see."""
    busy: Lock = field(default_factory=Lock)

    def environment(self) -> dict[str, str]:
        all_but_one = max((os.cpu_count() or 1) - 1, 1)
        threads = {"OMP_NUM_THREADS": str(all_but_one)} if self.lane == Lane.LONG else {}
        return {**threads, **os.environ, "CUDA_VISIBLE_DEVICES": self.gpu}


slots = [Slot(Lane.SHORT), Slot(Lane.CHORE), Slot(Lane.LONG)]
"""Those of this process. A GPU worker puts its own in their place."""


def start(**conditions: object) -> None:
    """Have each free slot work through the jobs that wait in its lane."""
    with all_organizations():
        actions.recover_abandoned()
        lanes = set(queries.waiting().filter(**conditions).values_list("lane", flat=True))
    for slot in slots:
        if slot.lane in lanes and slot.busy.acquire(blocking=False):
            Thread(target=_work, args=[slot, conditions], name="jobs", daemon=True).start()


def _work(slot: Slot, conditions: dict[str, object]) -> None:
    try:
        with all_organizations():
            while job := actions.claim_next(lane=slot.lane, **conditions):
                with _patiently(TemporaryDirectory, prefix="multitext-job-") as scratch:
                    _watch(job, slot, scratch)
                for handed_on in queries.waiting().filter(pk=job.pk).exclude(lane=slot.lane):
                    wake_a_worker(handed_on.lane)
    finally:
        slot.busy.release()
        connections.close_all()


def _watch(job: Job, slot: Slot, scratch: str) -> None:
    command = [sys.executable, "-P", "-m", "multitext.jobs.child"]
    command += [str(job.pk), str(job.attempts), scratch]
    env = {**slot.environment(), "TMPDIR": scratch}
    # The child ends when its input closes: on leaving this block, or if this process dies.
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=env, process_group=0) as child:  # noqa: S603
        while _patiently(actions.keep_alive, job):
            try:
                status = child.wait(HEARTBEAT_SECONDS)
            except subprocess.TimeoutExpired:
                continue
            end_group(child.pid)
            if status == OUTAGE:
                _patiently(actions.postpone, job)
            else:  # this changes nothing if the child has recorded a result or a failure
                _patiently(actions.interrupt, job, _cause(job, status))


def _patiently(step: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Outlast an outage. A worker that gave up would leave its job to be taken for dead."""
    while True:
        try:
            return step(*args, **kwargs)
        except Exception as error:
            if not is_outage(error):
                raise
        connections.close_all()
        time.sleep(RETRY_SECONDS)


def _cause(job: Job, status: int) -> str:
    with translation.override(job.language):
        if status == KILLED:
            return worded("Its process was killed, as happens when memory runs out.")
        return worded("Its process ended with status {status}.", status=status)
