"""Both models only repeat what revisions say. Deleting their rows loses nothing but time."""

from django.db import models

from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Project


class Tally(TenantModel):
    """Counts of some revisions by one member, in one round of a project, on one day."""

    time_zone = models.CharField(max_length=64, help_text="The zone in which days were told.")
    up_to = models.BigIntegerField(help_text="The last revision of the batch that it is from.")

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="+")
    author = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, related_name="+", db_index=False
    )
    round = models.PositiveSmallIntegerField()
    day = models.DateField()

    submitted = models.PositiveIntegerField(help_text="Rounds that were done, here or elsewhere.")
    work = models.PositiveIntegerField(help_text="Those that count as a member's work.")
    written = models.PositiveIntegerField(help_text="The work that wrote or changed a text.")

    class Meta:
        verbose_name_plural = "tallies"
        indexes = [
            models.Index(fields=["organization", "time_zone", "up_to"], name="tallies_by_batch")
        ]

    def __str__(self) -> str:
        return f"Round {self.round} on {self.day}"


class Analysis(TenantModel):
    """The last analysis of a project's reviews, which reads too much for a page to wait for."""

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="+")
    findings = models.JSONField()
    up_to = models.BigIntegerField(help_text="The project's last revision when it began.")
    made_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.made_at:%Y-%m-%d}"
