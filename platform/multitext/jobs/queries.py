from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from multitext.jobs.models import UNFINISHED, Job, JobState

LATELY = timedelta(hours=6)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.WAITING)


def running() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.RUNNING)


def failed_lately(name: str) -> bool:
    """Periodic work asks this, so that it does not repeat a failure without pause."""
    since = timezone.now() - LATELY
    return Job.objects.filter(name=name, state=JobState.FAILED, finished_at__gt=since).exists()
