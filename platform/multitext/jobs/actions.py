"""A job is claimed in the database. The broker only wakes workers, so its messages carry nothing.

Each change names the attempt that makes it: a worker that was given up for dead changes nothing.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone, translation

from multitext.errors import RefusalError
from multitext.jobs.models import ATTEMPTS, UNFINISHED, Job, JobState
from multitext.jobs.queries import in_turn, running, waiting
from multitext.jobs.titles import Title, wording_fields
from multitext.languages.wording import worded

DEAD_AFTER = timedelta(minutes=1)
FIRST_PAUSE = timedelta(seconds=5)
MAX_OUTAGES = 12  # with pauses that double, nearly six hours
FILES_KEPT = timedelta(days=7)

Report = Callable[[float, str], object]
"""Is told how far the work has come, from 0 to 1, and a line for its log, which may be empty."""


def enqueue(name: Title | str, function: str, **arguments: object) -> Job:
    """Have a worker call `function(report, **arguments)`, unless this job is already under way."""
    asked = {"function": function, "arguments": arguments, **wording_fields(name)}
    job, _ = Job.objects.get_or_create(name=str(name), finished_at=None, defaults=asked)
    return job


def claim_next(**conditions: object) -> Job | None:
    """The job whose turn it is, now running. No other worker gets it."""
    while job := in_turn().filter(**conditions).first():
        unclaimed = waiting().filter(pk=job.pk, attempts=job.attempts, lane=job.lane)
        job.attempts += 1
        times = dict.fromkeys(("claimed_at", "heartbeat_at"), timezone.now())
        if unclaimed.update(state=JobState.RUNNING, attempts=job.attempts, progress=0, **times):
            return job
    return None


def keep_alive(job: Job) -> bool:
    """Return whether this attempt still has the job."""
    return bool(_held(job).update(heartbeat_at=timezone.now()))


def report(job: Job, progress: float, message: str) -> None:
    log = _logged(message) if message else F("log")
    _held(job).update(progress=progress, log=log, heartbeat_at=timezone.now())


@contextmanager
def holding(job: Job) -> Iterator[None]:
    """A transaction for the job's own writes, which only its present attempt may enter."""
    with transaction.atomic():
        if not keep_alive(job):
            raise RefusalError(
                worded("“{job}” was cancelled, or another worker has it.", job=job.title)
            )
        yield


def renew_attempts(job: Job) -> None:
    """For a job that has saved its work. One that advances may outlive any number of workers."""
    _held(job).update(last_attempt=job.attempts + ATTEMPTS, outages=0)


def hand_on(job: Job, lane: str) -> None:
    """End this attempt. The job's function is called again in another lane."""
    _held(job).update(**_waiting_in(lane), claimed_at=None)  # it has had no turn there


def requeue(job: Job, lane: str, arguments: Mapping[str, object]) -> bool:
    """Let a job wait in a lane, unless it is running or done. Return whether it now does."""
    idle = Job.objects.filter(pk=job.pk).exclude(state__in=[JobState.RUNNING, JobState.DONE])
    return bool(idle.update(**_waiting_in(lane), arguments=arguments, error="", finished_at=None))


def cancel(job: Job) -> bool:
    """Return whether it was under way. Its process ends at the next heartbeat."""
    cancelled = {"state": JobState.CANCELLED, "finished_at": timezone.now()}
    under_way = Job.objects.filter(UNFINISHED, pk=job.pk)
    with translation.override(job.language):
        return bool(under_way.update(**cancelled, log=_logged(worded("It was cancelled."))))


def finish(job: Job, result: Mapping[str, Any], file: "File[bytes] | None" = None) -> None:
    kept = {}
    if file is not None:
        with file:
            job.file.save(str(file.name), file, save=False)
        kept = {"file": job.file.name, "filename": file.name}
    done = {"state": JobState.DONE, "progress": 1, "finished_at": timezone.now()}
    if not _held(job).update(result=result, **done, **kept):
        job.file.delete(save=False)


def fail(job: Job, cause: str) -> None:
    _held(job).update(
        state=JobState.FAILED, error=cause, log=_logged(cause), finished_at=timezone.now()
    )


def interrupt(job: Job, cause: str) -> None:
    """Let a job that was cut short wait again, if it has attempts left."""
    with_attempts_left = _held(job).filter(last_attempt__gt=job.attempts)
    with translation.override(job.language):
        log = _starting_again(cause)
        if not with_attempts_left.update(state=JobState.WAITING, due_at=timezone.now(), log=log):
            last = worded("That was the last of {number} attempts.", number=ATTEMPTS)
            fail(job, f"{cause} {last}")


def postpone(job: Job) -> None:
    """An outage costs a job no attempt. Its pauses grow, since it may be what fills the disk."""
    with translation.override(job.language):
        cause = worded("The disk is full, or the database could not be reached.")
        log = _starting_again(cause)
    for outages in _held(job).values_list("outages", flat=True):
        if outages >= MAX_OUTAGES:
            fail(job, cause)
        else:
            _held(job).update(
                state=JobState.WAITING,
                due_at=timezone.now() + FIRST_PAUSE * 2**outages,
                outages=outages + 1,
                last_attempt=F("last_attempt") + 1,
                log=log,
            )


def recover_abandoned() -> None:
    for job in running().filter(heartbeat_at__lt=timezone.now() - DEAD_AFTER):
        with translation.override(job.language):
            interrupt(job, worded("Its worker stopped."))


def discard_old_files() -> None:
    for job in Job.objects.filter(finished_at__lt=timezone.now() - FILES_KEPT).exclude(file=""):
        job.file.delete()


def _held(job: Job) -> QuerySet[Job]:
    return running().filter(pk=job.pk, attempts=job.attempts)


def _waiting_in(lane: str) -> dict[str, object]:
    afresh = {"last_attempt": F("attempts") + ATTEMPTS, "outages": 0, "due_at": timezone.now()}
    return {"state": JobState.WAITING, "lane": lane, **afresh}


def _starting_again(cause: str) -> Concat:
    return _logged(" ".join([cause, worded("It will start again.")]))


def _logged(message: str) -> Concat:
    line = f"{timezone.now():%Y-%m-%d %H:%M:%S} {message}\n"
    return Concat(F("log"), Value(line), output_field=TextField())
