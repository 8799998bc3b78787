"""The process in which one attempt at a job runs: `python -m multitext.jobs.child JOB ATTEMPT`."""

import logging
import os
import signal
import sys
from functools import partial
from threading import Thread

import django
from django.utils.module_loading import import_string

from multitext.organizations.scopes import all_organizations, scope

NICENESS = 10

logger = logging.getLogger("multitext.jobs")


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
    from multitext.jobs import actions, queries  # models can be imported only after setup

    with all_organizations():
        job = queries.running().get(pk=job_id, attempts=attempt)
    with scope(job.organization_id):
        try:
            function = import_string(job.function)
            actions.finish(job, function(partial(actions.report, job), **job.arguments))
        except Exception as error:
            logger.exception("Job %s failed", job.pk)
            actions.fail(job, f"{type(error).__name__}. The server's log has the details.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
