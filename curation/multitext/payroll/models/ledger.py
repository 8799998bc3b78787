"""Which work is owed for. Nothing here holds a price, so a new rate rewrites none of it."""

from django.db import models
from django.db.models import Q

from multitext.organizations.models import Event, Member
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Project, Revision, Suggestion


class Ledger(TenantModel):
    """The row that every change to an organization's pay locks. A sync never does."""

    version = models.BigIntegerField(default=0, help_text="How often it has been locked.")
    booked_up_to = models.BigIntegerField(
        default=0, help_text="No work is missing among the revisions up to this id."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organization"], name="one_ledger")]

    def __str__(self) -> str:
        return f"Version {self.version}"


class Tally(TenantModel):
    """A kept sum of pieces that share a month and a rate."""

    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    project = models.ForeignKey(Project, on_delete=models.PROTECT, related_name="+")
    round = models.PositiveSmallIntegerField()
    first_at = models.DateTimeField()
    last_at = models.DateTimeField()
    segments = models.PositiveIntegerField(default=0)
    words = models.BigIntegerField(null=True, help_text="Empty if there was no text to count.")
    is_voluntary = models.BooleanField(default=False)
    needs_recount = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.segments} in round {self.round}"


class Piece(TenantModel):
    """One piece of work. Without a tally, a coordinator has decided that it is not paid."""

    revision = models.OneToOneField(Revision, on_delete=models.PROTECT, null=True, related_name="+")
    suggestion = models.ForeignKey(
        Suggestion, on_delete=models.PROTECT, null=True, related_name="+", db_index=False
    )
    tally = models.ForeignKey(Tally, on_delete=models.PROTECT, null=True, related_name="pieces")
    words = models.PositiveIntegerField(null=True, help_text="As counted when it was booked.")
    is_voluntary = models.BooleanField(default=False, help_text="Its author was a volunteer then.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["suggestion"],
                condition=Q(suggestion__isnull=False),
                name="late_work_is_paid_once",
            ),
            models.CheckConstraint(
                condition=Q(revision__isnull=True) ^ Q(suggestion__isnull=True),
                name="revision_or_suggestion",
            ),
        ]

    def __str__(self) -> str:
        return f"Piece {self.pk}"


class Decision(TenantModel):
    """Whether a member is paid for the work that an upload brought, or that an undo took back."""

    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="+", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    is_paid = models.BooleanField()
    is_booked = models.BooleanField(default=False, help_text="The pieces follow it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "member"], name="one_decision")]

    def __str__(self) -> str:
        return "Paid" if self.is_paid else "Not paid"
