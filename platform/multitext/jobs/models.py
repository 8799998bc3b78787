from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from multitext.jobs.files import storage_path
from multitext.jobs.titles import MAX_NAME, translated
from multitext.organizations.models import Member, Role
from multitext.organizations.tenancy import TenantModel

# Queries use this same condition, which is what lets them use the partial index.
UNFINISHED = Q(finished_at__isnull=True)
ATTEMPTS = 3


class JobState(models.TextChoices):
    WAITING = "waiting", _("waiting")
    RUNNING = "running", _("running")
    DONE = "done", _("done")
    FAILED = "failed", _("failed")
    CANCELLED = "cancelled", _("cancelled")


class Lane(models.TextChoices):
    """A job waits only for those in its own lane."""

    SHORT = "short"
    CHORE = "chore"
    LONG = "long"
    GPU = "gpu", "GPU"


class Job(TenantModel):
    """Background work with progress, a log and a result."""

    name = models.CharField(
        max_length=MAX_NAME, help_text="Says what it does, and tells it from others."
    )
    wording = models.JSONField(
        default=dict, blank=True, help_text="The message and the values that its name is made of."
    )
    language = models.CharField(
        max_length=16,
        default=settings.LANGUAGE_CODE,
        help_text="Of its log and its failure: that of the page on which it was started.",
    )
    function = models.CharField(max_length=200, help_text="The dotted path of what it runs.")
    arguments = models.JSONField(default=dict)
    lane = models.CharField(
        max_length=16, choices=Lane, default=Lane.CHORE, help_text="The site starts chores itself."
    )
    started_by = models.ForeignKey(
        Member,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for a chore, and for the site's operator.",
    )
    role = models.CharField(
        max_length=16,
        choices=Role,
        default=Role.COORDINATOR,
        help_text="The lowest role that may see it. Translators see only their own jobs.",
    )
    page = models.CharField(max_length=500, blank=True, help_text="Where its progress leads.")
    state = models.CharField(max_length=16, choices=JobState, default=JobState.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    last_attempt = models.PositiveSmallIntegerField(
        default=ATTEMPTS, help_text="It fails if this one is cut short. Saved work earns it more."
    )
    outages = models.PositiveSmallIntegerField(
        default=0, help_text="How often in a row a full disk or the database has stopped it."
    )
    committed = models.JSONField(
        default=list, blank=True, help_text="The rows that a later attempt must not make again."
    )
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    log = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True, help_text="Why it failed.")
    file = models.FileField(upload_to=storage_path, blank=True, help_text="What it made.")
    filename = models.CharField(max_length=200, blank=True, help_text="Of the download.")
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When it may start, if it has had to wait again."
    )
    claimed_at = models.DateTimeField(null=True, blank=True, help_text="For the latest attempt.")
    heartbeat_at = models.DateTimeField(
        null=True, blank=True, help_text="When its worker last showed that it was alive."
    )
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["organization", "lane", "claimed_at"], name="job_turns")]
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "name"], condition=UNFINISHED, name="one_unfinished_job"
            ),
            models.CheckConstraint(
                condition=(UNFINISHED & Q(state__in=[JobState.WAITING, JobState.RUNNING]))
                | (~UNFINISHED & Q(state__in=[JobState.DONE, JobState.FAILED, JobState.CANCELLED])),
                name="finished_unless_under_way",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        """Its name in the reader's language."""
        return translated(**self.wording) if self.wording else self.name
