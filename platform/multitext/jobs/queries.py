from django.db.models import QuerySet

from multitext.jobs.models import UNFINISHED, Job, JobState


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.WAITING)


def running() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.RUNNING)
