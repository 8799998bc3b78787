"""Start a job for a person, and carry a job out."""

import logging
from collections.abc import Mapping
from contextvars import ContextVar
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.module_loading import import_string

from multitext.errors import RefusalError
from multitext.jobs import actions
from multitext.jobs.models import Job, Lane
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR, Actor, require_role

logger = logging.getLogger("multitext.jobs")

this_attempt: ContextVar[Job] = ContextVar("this_attempt")
"""The job as it was claimed, for a function that saves its work or changes lanes."""


def start(
    by: Actor,
    name: str,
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
    """
    require_role(by, role)
    asked: dict[str, object] = {"function": function, "arguments": dict(arguments), "role": role}
    asked |= {"lane": lane, "started_by": None if by is OPERATOR else by}
    job, is_new = Job.objects.get_or_create(
        name=name, finished_at=None, defaults={**asked, "page": page}
    )
    if not is_new and any(getattr(job, field) != value for field, value in asked.items()):
        raise RefusalError(f"“{name}” is under way. Try again when it has finished.")
    if not here:
        wake_a_worker(job.lane)
    elif claimed := actions.claim_next(pk=job.pk):
        run(claimed)
        job.refresh_from_db()
    return job


def run(job: Job) -> None:
    """Carry out a claimed job in its organization's scope, and record how it ended."""
    actor = [] if job.lane == Lane.CHORE else [job.started_by or OPERATOR]
    token = this_attempt.set(job)
    try:
        function = import_string(job.function)
        result = function(partial(actions.report, job), *actor, **job.arguments)
        file = result.pop("file", None)
        actions.finish(job, result, file)
    except RefusalError as refusal:
        actions.fail(job, str(refusal))
    except ValidationError as refusal:
        actions.fail(job, " ".join(refusal.messages))
    except MemoryError:
        actions.fail(job, "It ran out of memory.")
    except Exception as error:
        logger.exception("Job %s failed", job.pk)
        actions.fail(job, f"{type(error).__name__}. The server's log has the details.")
    finally:
        this_attempt.reset(token)


def wake_a_worker(lane: str) -> None:
    def send() -> None:
        from multitext.jobs.tasks import run_jobs  # a command starts faster without Celery

        run_jobs.apply_async(queue="gpu" if lane == Lane.GPU else "default")

    transaction.on_commit(send, robust=True)  # if that fails, a periodic call finds the job
