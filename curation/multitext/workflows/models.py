from dataclasses import fields, replace
from datetime import timedelta
from hashlib import blake2b
from typing import Any, ClassVar, NoReturn

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Dataset, Segment
from multitext.organizations.fields import LanguageField
from multitext.organizations.models import Event, Member
from multitext.organizations.tenancy import TenantManager, TenantModel
from multitext.text.typed import MAX_LENGTH
from multitext.workflows.history import History, with_last_writer
from multitext.workflows.rules import WORKFLOWS, Correction, Peer, Workflow

YEAR_IN_SECONDS = 365 * 24 * 3600
MAX_ERROR_TYPE_LENGTH = 60

# Queries use these same conditions, which is what lets them use the partial indexes.
WAITING = Q(closed_at__isnull=True, holder__isnull=True)
LEASED = Q(expires_at__isnull=False)
CURRENT = Q(closed_at__isnull=True) | Q(is_final=True)
COUNTS_AS_WORK = Q(origin="work", is_amendment=False)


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


class Seat(TenantModel):
    """A member's place in a project's team.

    A volunteer works only where they have one. Other members need one only if any of them has one.
    """

    project = models.ForeignKey(
        Project, on_delete=models.CASCADE, related_name="seats", db_index=False
    )
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "member"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Reservation(TenantModel):
    """A batch of segments that one member has the first call on, until a deadline."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="reservations")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    first_position = models.PositiveIntegerField()
    last_position = models.PositiveIntegerField()
    deadline = models.DateTimeField()

    def __str__(self) -> str:
        return f"Segments {self.first_position} to {self.last_position}"

    @property
    def in_range(self) -> Q:
        return Q(position__range=(self.first_position, self.last_position))

    def holds(self, position: int) -> bool:
        return self.first_position <= position <= self.last_position


class Acknowledgement(TenantModel):
    """A member's word that they have read one version of a project's guidelines."""

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="acknowledgements")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+", db_index=False)
    version = models.CharField(max_length=16)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "project", "version"], name="one_acknowledgement_per_version"
            )
        ]

    def __str__(self) -> str:
        return f"Guidelines {self.version}"


class ErrorType(TenantModel):
    """An entry in an organization's own list. One with no entries uses the default list."""

    name = models.CharField(max_length=MAX_ERROR_TYPE_LENGTH)
    position = models.PositiveSmallIntegerField()
    is_retired = models.BooleanField(default=False, help_text="It is no longer offered.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "name"], name="one_error_type_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class Assignment(TenantModel):
    """One round of one segment: waiting, leased to its holder, or closed."""

    project = models.ForeignKey(
        Project, on_delete=models.CASCADE, related_name="assignments", db_index=False
    )
    segment = models.ForeignKey(Segment, on_delete=models.PROTECT, related_name="+", db_index=False)
    round = models.PositiveSmallIntegerField(help_text="0 is the translation.")

    # Copies, so that handing out work needs no join.
    position = models.PositiveIntegerField(help_text="The segment's position.")
    history = models.TextField(
        blank=True, db_default="", help_text="Who did the earlier rounds; * marks who wrote."
    )
    text = models.TextField(blank=True, db_default="", help_text="The version to be reviewed.")

    grace_ends_at = models.DateTimeField(
        null=True, blank=True, help_text="Until then, nobody is given this round."
    )
    holder = models.ForeignKey(
        Member,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Who holds the lease or, once it is closed, who did the work.",
    )
    expires_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    is_final = models.BooleanField(db_default=False, help_text="No round follows this one.")

    class Meta:
        indexes = [
            models.Index(fields=["project", "round", "position"], condition=WAITING, name="queue"),
            models.Index(
                fields=["holder", "organization", "expires_at"],
                condition=LEASED,
                name="leases_by_holder",
            ),
            models.Index(
                fields=["organization", "expires_at"], condition=LEASED, name="leases_by_expiry"
            ),
            models.Index(fields=["segment", "project"], name="assignments_by_segment"),
            models.Index(fields=["project"], name="assignments_by_project"),
            models.Index(
                fields=["project", "organization", "position", "is_final"],
                condition=Q(is_final=True),
                name="finished",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["segment", "project"], condition=CURRENT, name="one_current_assignment"
            ),
            models.CheckConstraint(
                condition=(WAITING & ~LEASED & Q(is_final=False))
                | (Q(closed_at__isnull=True, holder__isnull=False, is_final=False) & LEASED)
                | (Q(closed_at__isnull=False) & ~LEASED),
                name="waiting_leased_or_closed",
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.round} of segment {self.position}"


class PastHolder(TenantModel):
    """A lease that ended without a submission. Its member's late text is still heard."""

    class Reason(models.TextChoices):
        SKIPPED = "skipped", _("skipped")
        EXPIRED = "expired", _("expired")
        WITHDRAWN = "withdrawn", _("withdrawn")

    assignment = models.ForeignKey(
        Assignment, on_delete=models.CASCADE, related_name="past_holders"
    )
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+", db_index=False)
    reason = models.CharField(max_length=16, choices=Reason)
    ended_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["member", "reason"], name="past_holders_by_member")]

    def __str__(self) -> str:
        return f"Lease {self.pk}, {self.reason}"


def _refuse_rewrite(*args: object, **kwargs: object) -> NoReturn:
    raise TypeError("Revisions are append-only: reports, exports and pay derive from them.")


class RevisionQuerySet(models.QuerySet["Revision"]):
    update = delete = _refuse_rewrite


RevisionManager = TenantManager.from_queryset(RevisionQuerySet)


class Revision(TenantModel):
    """A segment's text and state after a submission, or after a change from outside.

    A later revision of the same assignment amends it.
    """

    class Origin(models.TextChoices):
        WORK = "work", _("submitted")
        IMPORT = "import", _("done elsewhere")
        EXISTING = "existing", _("existing translation")
        EDIT = "edit", _("edited by a coordinator")
        REOPEN = "reopen", _("reopened")
        REASSIGN = "reassign", _("reassigned")
        CLOSE = "close", _("closed")
        UNDO = "undo", _("undone")
        SOURCE = "source", _("source changed")

    ROUNDS = (Origin.WORK, Origin.IMPORT, Origin.EXISTING)
    """The origins whose text is a round's version. The others add no step to the history."""

    assignment = models.ForeignKey(Assignment, on_delete=models.PROTECT, related_name="revisions")
    project = models.ForeignKey(Project, on_delete=models.PROTECT, related_name="revisions")
    segment = models.ForeignKey(Segment, on_delete=models.PROTECT, related_name="+", db_index=False)
    round = models.PositiveSmallIntegerField()
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.WORK)
    event = models.ForeignKey(
        Event,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="revisions",
        db_index=False,
        help_text="The upload or the coordinator's action that brought it.",
    )
    author = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    text = models.TextField(blank=True)
    history = models.TextField(blank=True, help_text="The segment's history from here on.")
    is_final = models.BooleanField(default=False, help_text="It left the segment finished.")
    is_amendment = models.BooleanField(default=False, help_text="Not counted as more work.")
    error_types = models.JSONField(default=list, blank=True, help_text="What the change mended.")
    seconds = models.FloatField(
        null=True, blank=True, help_text="How long its author's device showed the segment."
    )
    created_at = models.DateTimeField()

    objects: ClassVar[Any] = RevisionManager()

    class Meta:
        indexes = [
            models.Index(fields=["segment", "project"], name="revisions_by_segment"),
            models.Index(
                fields=["event"], condition=Q(event__isnull=False), name="revisions_by_event"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["assignment"], condition=Q(is_amendment=False), name="work_counts_once"
            )
        ]

    def __str__(self) -> str:
        return self.text[:80]

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            _refuse_rewrite()
        super().save(**kwargs)

    delete = _refuse_rewrite


class Suggestion(TenantModel):
    """A text that came too late for its round. Typed text is never thrown away."""

    assignment = models.ForeignKey(Assignment, on_delete=models.PROTECT, related_name="suggestions")
    author = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True, blank=True)
    is_accepted = models.BooleanField(default=False, help_text="It became the segment's text.")

    def __str__(self) -> str:
        return self.text[:80]


class Comment(TenantModel):
    """A remark on a segment. With a flag, it waits for a coordinator or a senior reviewer."""

    class Flag(models.TextChoices):
        BAD_SOURCE = "bad_source", _("Bad source")
        QUESTION = "question", _("Question for a senior reviewer")

    project = models.ForeignKey(Project, on_delete=models.PROTECT, related_name="comments")
    segment = models.ForeignKey(Segment, on_delete=models.PROTECT, related_name="+")
    author = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    flag = models.CharField(max_length=16, choices=Flag, blank=True)
    created_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.text[:80] or self.get_flag_display()


class Receipt(TenantModel):
    """The answer that an action got, which every repeat of it gets too."""

    class Status(models.TextChoices):
        ACCEPTED = "accepted"
        KEPT = "kept"
        REJECTED = "rejected"

    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+", db_index=False)
    action_id = models.CharField(max_length=64)
    status = models.CharField(max_length=16, choices=Status)
    code = models.CharField(max_length=32, blank=True, help_text="Why it was not accepted.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "action_id"], name="one_receipt_per_action")
        ]

    def __str__(self) -> str:
        return self.action_id
