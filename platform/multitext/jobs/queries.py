from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from multitext.errors import NotFoundError
from multitext.jobs.models import UNFINISHED, Job, JobState
from multitext.organizations.models import Member, Role

LATELY = timedelta(hours=6)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.WAITING)


def running() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.RUNNING)


def failed_lately(name: str) -> bool:
    """Periodic work asks this, so that it does not repeat a failure without pause."""
    since = timezone.now() - LATELY
    return Job.objects.filter(name=name, state=JobState.FAILED, finished_at__gt=since).exists()


def jobs_seen_by(member: Member) -> QuerySet[Job]:
    jobs = Job.objects.filter(role__in=[role for role in Role.values if member.has_role(role)])
    return jobs if member.has_role(Role.COORDINATOR) else jobs.filter(started_by=member)


def job_numbered(member: Member, number: int) -> Job:
    if job := jobs_seen_by(member).filter(pk=number).first():
        return job
    raise NotFoundError(f"There is no job {number}.")
