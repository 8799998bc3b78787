"""A job that was cut short is called again, and must know its own work from anybody else's.

Otherwise it would be refused the name that it has taken, or make a second of the same.
"""

from typing import TypeVar

from django.db.models import Model, QuerySet

from multitext.jobs.actions import holding
from multitext.jobs.models import Job
from multitext.jobs.running import this_attempt

M = TypeVar("M", bound=Model)


def note(row: Model) -> None:
    """Call this in the transaction that commits the row. Outside a job it does nothing."""
    if job := this_attempt.get(None):
        with holding(job):
            stored = Job.objects.filter(pk=job.pk)
            stored.update(committed=[*stored.get().committed, [row._meta.label, row.pk]])


def noted(rows: QuerySet[M]) -> M | None:
    """The one of these that an earlier attempt at this job has noted."""
    job = this_attempt.get(None)
    ids = [pk for label, pk in (job.committed if job else []) if label == rows.model._meta.label]
    return rows.filter(pk__in=ids).first()
