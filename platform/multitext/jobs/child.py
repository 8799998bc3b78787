"""The process in which one attempt at a job runs. Only `runner` starts it."""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Thread

import django

from multitext.jobs.outages import is_outage
from multitext.organizations.scopes import all_organizations, scope

NICENESS = 10
OUTAGE = 75  # EX_TEMPFAIL: the database may be gone, so it is for the worker to record this


def main(job_id: str, attempt: str, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the worker, whose end is ours
    Thread(target=_end_with_the_worker, args=[scratch], daemon=True).start()
    lower_priority()
    with suppress(OSError):  # when memory runs out, Linux then ends this process and not the site
        Path("/proc/self/oom_score_adj").write_text("1000")
    try:
        django.setup()
        has_ended = _run(int(job_id), int(attempt))
    except Exception as error:
        if not is_outage(error):
            raise
        has_ended = False
    sys.exit(0 if has_ended else OUTAGE)


def lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)


def end_group(leader: int) -> None:
    """End a job's process, and those that it has started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _end_with_the_worker(scratch: str) -> None:
    os.read(sys.stdin.fileno(), 1)
    shutil.rmtree(scratch, ignore_errors=True)
    end_group(os.getpid())
    os._exit(1)


def _run(job_id: int, attempt: int) -> bool:
    from multitext.jobs import queries, running  # models can be imported only after setup

    with all_organizations():
        job = queries.running().filter(pk=job_id, attempts=attempt).first()
    if job is None:  # it was cancelled meanwhile
        return True
    with scope(job.organization_id):
        return running.run(job)


if __name__ == "__main__":
    main(*sys.argv[1:])
