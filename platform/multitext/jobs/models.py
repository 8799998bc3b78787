from django.db import models
from django.db.models import Q

from multitext.organizations.tenancy import TenantModel

# Queries use this same condition, which is what lets them use the partial index.
UNFINISHED = Q(finished_at__isnull=True)


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(TenantModel):
    """Background work with progress, a log and a result."""

    name = models.CharField(
        max_length=200, help_text="Says what it does, and tells it from others."
    )
    function = models.CharField(max_length=200, help_text="The dotted path of what it runs.")
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=16, choices=JobState, default=JobState.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    log = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    heartbeat_at = models.DateTimeField(
        null=True, blank=True, help_text="When its worker last showed that it was alive."
    )
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "name"], condition=UNFINISHED, name="one_unfinished_job"
            ),
            models.CheckConstraint(
                condition=(UNFINISHED & Q(state__in=[JobState.WAITING, JobState.RUNNING]))
                | (~UNFINISHED & Q(state__in=[JobState.DONE, JobState.FAILED])),
                name="finished_when_done_or_failed",
            ),
        ]

    def __str__(self) -> str:
        return self.name
