"""A project and its settings."""

from dataclasses import fields, replace
from datetime import timedelta
from hashlib import blake2b

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Dataset
from multitext.organizations.fields import LanguageField
from multitext.organizations.tenancy import TenantModel
from multitext.text.typed import MAX_LENGTH
from multitext.workflows.history import History, with_last_writer
from multitext.workflows.rules import WORKFLOWS, Correction, Peer, Workflow

YEAR_IN_SECONDS = 365 * 24 * 3600


def workflow_choices() -> dict[str, object]:
    return {name: workflow.label for name, workflow in WORKFLOWS.items()}


class Project(TenantModel):
    """One dataset on its way into one language."""

    class State(models.TextChoices):
        ACTIVE = "active", _("active")
        PAUSED = "paused", _("paused")
        ARCHIVED = "archived", _("archived")

    slug = models.SlugField(max_length=64, db_index=False)
    name = models.CharField(max_length=200)
    dataset = models.ForeignKey(Dataset, on_delete=models.PROTECT, related_name="projects")
    target = LanguageField()
    workflow = models.CharField(max_length=32, choices=workflow_choices, default="copyedit")
    state = models.CharField(
        max_length=16,
        choices=State,
        default=State.ACTIVE,
        help_text="Only an active project hands out work. An archived one takes none back.",
    )
    priority = models.SmallIntegerField(default=0, help_text="Higher priorities go out first.")
    lease_seconds = models.PositiveIntegerField(
        default=24 * 3600,
        validators=[MinValueValidator(1), MaxValueValidator(YEAR_IN_SECONDS)],
        help_text="How long a member may hold an assignment.",
    )
    grace_seconds = models.PositiveIntegerField(
        default=120,
        validators=[MaxValueValidator(YEAR_IN_SECONDS)],
        help_text="How long a submission stays its author's to amend.",
    )
    members_may_return = models.BooleanField(
        default=False,
        help_text=(
            "For teams of fewer than four: a member may work on a segment again, "
            "but never review their own text."
        ),
    )
    guidelines = models.TextField(
        blank=True,
        validators=[MaxLengthValidator(MAX_LENGTH)],
        help_text="Plain text that members can read beside each segment.",
    )
    first_position = models.PositiveIntegerField(
        default=1,
        validators=[MinValueValidator(1)],
        help_text="The first segment that is handed out, counted from 1.",
    )
    last_position = models.PositiveIntegerField(
        null=True, blank=True, help_text="The last one. Empty for the dataset's end."
    )
    passes = models.PositiveSmallIntegerField(
        default=Correction.passes,
        validators=[MinValueValidator(1), MaxValueValidator(2)],
        help_text="Correction: how many members go over each segment.",
    )
    spot_check_percent = models.PositiveSmallIntegerField(
        default=Correction.spot_check_percent,
        validators=[MaxValueValidator(100)],
        help_text="Correction: the share of segments that a senior reviewer then checks.",
    )
    edit_limit = models.PositiveSmallIntegerField(
        default=Peer.edit_limit,
        validators=[MinValueValidator(1), MaxValueValidator(4)],
        help_text="Peer validation: after so many edits, a senior reviewer decides.",
    )
    accepts_pairs = models.BooleanField(
        default=True, help_text="Peer validation: members may add pairs of their own."
    )

    # Summaries, so that a sync asks for none of these unless the project has some.
    guidelines_version = models.CharField(max_length=16, blank=True, editable=False)
    has_team = models.BooleanField(default=False, editable=False)
    has_had_drafts = models.BooleanField(default=False, editable=False)
    reserved_until = models.DateTimeField(null=True, blank=True, editable=False)

    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "slug"], name="one_project_per_slug")
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.last_position is not None and self.last_position < (self.first_position or 1):
            raise ValidationError({"last_position": _("The range ends before it starts.")})

    def locked(self) -> "Project":
        """Wait for whoever is changing it, and give it as it now stands. Syncs do not wait."""
        return Project.objects.select_for_update(no_key=True).get(pk=self.pk)

    @property
    def rules(self) -> Workflow:
        usual = WORKFLOWS[self.workflow]
        return replace(usual, **{each.name: getattr(self, each.name) for each in fields(usual)})

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE

    @property
    def is_archived(self) -> bool:
        return self.state == self.State.ARCHIVED

    @property
    def end_position(self) -> int:
        count = self.dataset.segment_count
        return min(self.last_position or count, count)

    @property
    def in_range(self) -> Q:
        """Selects the segments, or the assignments, that the project is limited to."""
        start = Q(position__gte=self.first_position) if self.first_position > 1 else Q()
        return start & Q(position__lte=self.last_position) if self.last_position else start

    def covers(self, position: int) -> bool:
        return self.first_position <= position <= (self.last_position or position)

    def round_after(self, history: History, position: int) -> int | None:
        """The round that follows a submission. A segment always draws the same lot."""
        seed = f"{self.created_at.timestamp()} {position}".encode()
        lot = int.from_bytes(blake2b(seed, digest_size=4).digest()) % 100
        return self.rules.round_after(history, lot)

    def barring(self, history: History, writer_id: int) -> History:
        """For a member's text that is put in from outside the rounds, and not theirs to review."""
        barred = self.rules.barred(history, members_may_return=self.members_may_return)
        return history if writer_id in barred else with_last_writer(history, writer_id)

    @property
    def lease(self) -> timedelta:
        return timedelta(seconds=self.lease_seconds)

    @property
    def grace(self) -> timedelta:
        return timedelta(seconds=self.grace_seconds)
