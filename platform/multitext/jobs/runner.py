"""Run jobs, each in a child process that a thread of the worker watches.

Chores run one at a time, and so do people's jobs, so that no person waits for a chore.
The worker stays free for its other tasks, and a job's memory goes when its process does. This is
`subprocess` because Celery's prefork workers are daemonic, which rules out `multiprocessing`.
"""

import subprocess
import sys
from threading import Lock, Thread

from django.db import connections

from multitext.jobs import actions
from multitext.jobs.models import Job
from multitext.organizations.scopes import all_organizations

HEARTBEAT_SECONDS = 10

_busy = {is_chore: Lock() for is_chore in (False, True)}


def start() -> None:
    """Work through the waiting jobs, unless this process is doing so already."""
    for is_chore in _busy:
        Thread(target=_work, args=[is_chore], name="jobs", daemon=True).start()


def _work(is_chore: bool) -> None:
    if not _busy[is_chore].acquire(blocking=False):
        return
    try:
        with all_organizations():
            while job := actions.claim_next(is_chore=is_chore):
                _watch(job)
    finally:
        _busy[is_chore].release()
        connections.close_all()


def _watch(job: Job) -> None:
    command = [sys.executable, "-P", "-m", "multitext.jobs.child", str(job.pk), str(job.attempts)]
    # The child ends when its input closes: on leaving this block, or if this process dies.
    with subprocess.Popen(command, stdin=subprocess.PIPE) as child:  # noqa: S603
        while actions.keep_alive(job):
            try:
                status = child.wait(HEARTBEAT_SECONDS)
            except subprocess.TimeoutExpired:
                continue
            # This changes nothing if the child has recorded a result or a failure.
            actions.interrupt(job, f"Its process ended with status {status}.")
