from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from multitext.errors import NotFoundError
from multitext.jobs.models import UNFINISHED, Job, JobState
from multitext.jobs.titles import Title
from multitext.organizations.models import Member, Role

LATELY = timedelta(hours=6)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.WAITING)


def running() -> QuerySet[Job]:
    return Job.objects.filter(UNFINISHED, state=JobState.RUNNING)


def in_turn() -> QuerySet[Job]:
    """The jobs that are due: first organizations with none running, then those served earliest."""
    same = {"organization": OuterRef("organization"), "lane": OuterRef("lane")}
    claims = Job.objects.filter(**same, claimed_at__isnull=False).order_by("-claimed_at")
    due = waiting().filter(Q(due_at=None) | Q(due_at__lte=timezone.now()))
    jobs = due.alias(
        is_served=Exists(running().filter(**same)),
        served_at=Subquery(claims.values("claimed_at")[:1]),
    )
    return jobs.order_by("is_served", F("served_at").asc(nulls_first=True), "pk")


def failed_lately(name: Title | str) -> bool:
    """Periodic work asks this, so that it does not repeat a failure without pause."""
    since = timezone.now() - LATELY
    return Job.objects.filter(name=str(name), state=JobState.FAILED, finished_at__gt=since).exists()


def jobs_seen_by(member: Member) -> QuerySet[Job]:
    jobs = Job.objects.filter(role__in=[role for role in Role.values if member.has_role(role)])
    return jobs if member.has_role(Role.COORDINATOR) else jobs.filter(started_by=member)


def job_numbered(member: Member, number: int) -> Job:
    if job := jobs_seen_by(member).filter(pk=number).first():
        return job
    raise NotFoundError(f"There is no job {number}.")
