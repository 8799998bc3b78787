"""The process in which one attempt at a job runs: `python -m multitext.jobs.child JOB ATTEMPT`."""

import os
import signal
import sys
from threading import Thread

import django

from multitext.organizations.scopes import all_organizations, scope

NICENESS = 10


def main(job_id: int, attempt: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the worker, whose end is ours
    Thread(target=_end_with_the_worker, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()
    _run(job_id, attempt)


def _end_with_the_worker() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _run(job_id: int, attempt: int) -> None:
    from multitext.jobs import queries, running  # models can be imported only after setup

    with all_organizations():
        job = queries.running().get(pk=job_id, attempts=attempt)
    with scope(job.organization_id):
        running.run(job)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
