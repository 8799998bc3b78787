"""What `multitext doctor` checks here."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from multitext.jobs.models import Job, Lane
from multitext.jobs.queries import running, waiting

PATIENCE = timedelta(minutes=10)


def jobs_finish() -> Iterator[str]:
    """No job is abandoned, or waits while its lane is idle."""
    long_ago = timezone.now() - PATIENCE
    busy = Job.objects.filter(heartbeat_at__gte=long_ago).values("lane")
    overdue = waiting().alias(since=Coalesce("due_at", "created_at")).filter(since__lt=long_ago)
    # A job for a GPU may wait for days, until somebody rents one.
    forgotten = overdue.exclude(Q(lane__in=busy) | Q(lane=Lane.GPU))
    for job in (*running().filter(heartbeat_at__lt=long_ago), *forgotten):
        yield f"Job {job.pk} has no worker. Is the site running, with its worker and beat?"
