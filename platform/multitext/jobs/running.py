"""Start a job for a person, and carry a job out."""

import logging
from collections.abc import Mapping
from contextvars import ContextVar
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.module_loading import import_string

from multitext.errors import RefusalError
from multitext.jobs import actions
from multitext.jobs.models import Job, Lane
from multitext.jobs.outages import is_outage
from multitext.jobs.titles import Title, wording_fields
from multitext.languages.wording import worded
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR, Actor, member_behind, require_role

logger = logging.getLogger("multitext.jobs")

this_attempt: ContextVar[Job] = ContextVar("this_attempt")
"""The job as it was claimed, for a function that saves its work or changes lanes."""


def start(
    by: Actor,
    name: Title | str,
    function: str,
    arguments: Mapping[str, object],
    *,
    role: str = Role.COORDINATOR,
    page: str = "",
    here: bool = False,
    lane: str = Lane.SHORT,
) -> Job:
    """Have `function(report, by, **arguments)` called at once, for those with `role` to follow.

    It returns its result as a dictionary. A Django `File` under "file" is kept for download, and
    an address under "url" takes the place of `page`. A job too small to be worth a process runs
    `here`, before this returns. Asking again for a job that is under way gives that job.
    It runs in the language that is active now.
    """
    require_role(by, role)
    asked: dict[str, object] = {"function": function, "arguments": dict(arguments), "role": role}
    asked |= {"lane": lane, "started_by": member_behind(by)}
    shown = {"page": page, **wording_fields(name)}
    job, is_new = Job.objects.get_or_create(
        name=str(name), finished_at=None, defaults=asked | shown
    )
    if not is_new and any(getattr(job, field) != value for field, value in asked.items()):
        raise RefusalError(
            worded("“{job}” is under way. Try again when it has finished.", job=job.title)
        )
    if not here:
        wake_a_worker(job.lane)
    elif claimed := actions.claim_next(pk=job.pk):
        if not run(claimed):
            actions.postpone(claimed)
        job.refresh_from_db()
    return job


def run(job: Job) -> bool:
    """Carry out a claimed job in its organization's scope, and record how it ended.

    Return False, with nothing recorded, if an outage has cut it short.
    """
    actor = [] if job.lane == Lane.CHORE else [job.started_by or OPERATOR]
    token = this_attempt.set(job)
    try:
        function = import_string(job.function)
        with translation.override(job.language):
            result = function(partial(actions.report, job), *actor, **job.arguments)
        file = result.pop("file", None)
        actions.finish(job, result, file)
    except Exception as error:
        if is_outage(error):
            logger.warning("Job %s has met an outage", job.pk, exc_info=True)
            return False
        with translation.override(job.language):
            actions.fail(job, _cause(job, error))
    finally:
        this_attempt.reset(token)
    return True


def _cause(job: Job, error: Exception) -> str:
    match error:
        case RefusalError():
            return str(error)
        case ValidationError():
            return " ".join(error.messages)
        case MemoryError():
            return worded("It ran out of memory.")
    logger.error("Job %s failed", job.pk, exc_info=error)
    return worded("{error}. The server's log has the details.", error=type(error).__name__)


def wake_a_worker(lane: str) -> None:
    def send() -> None:
        from multitext.jobs.tasks import run_jobs  # a command starts faster without Celery

        run_jobs.apply_async(queue="gpu" if lane == Lane.GPU else "default")

    transaction.on_commit(send, robust=True)  # if that fails, a periodic call finds the job
