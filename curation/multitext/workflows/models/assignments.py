"""The queue of rounds, and what members have held of it."""

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Segment
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models.projects import Project

# Queries use these same conditions, which is what lets them use the partial indexes.
WAITING = Q(closed_at__isnull=True, holder__isnull=True)
LEASED = Q(expires_at__isnull=False)
CURRENT = Q(closed_at__isnull=True) | Q(is_final=True)
# Worded apart from those above, so that stale statistics cannot lead a query to the wrong index.
HELD = Q(closed_at__isnull=True, holder__isnull=False)
REVIEW = ~Q(history="")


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

    queued_at = models.DateTimeField(
        db_default=Now(), editable=False, help_text="When it last took its place in the queue."
    )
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
                fields=["project", "queued_at"],
                condition=WAITING & REVIEW,
                name="arrivals",
            ),
            models.Index(fields=["holder", "organization"], condition=HELD, name="held"),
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


class Receipt(TenantModel):
    """The answer that an action got, which every repeat of it gets too."""

    class Status(models.TextChoices):
        ACCEPTED = "accepted"
        KEPT = "kept"
        REJECTED = "rejected"

    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+", db_index=False)
    action_id = models.CharField(max_length=64)
    type = models.CharField(max_length=16, blank=True, db_default="", help_text="The action's.")
    status = models.CharField(max_length=16, choices=Status)
    code = models.CharField(max_length=32, blank=True, help_text="Why it was not accepted.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "action_id"], name="one_receipt_per_action")
        ]

    def __str__(self) -> str:
        return self.action_id
