from django.db import models

from multitext.datasets.models import Segment
from multitext.organizations.fields import LanguageField
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Project


class Ranking(TenantModel):
    """A project's latest list for spot checks."""

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="+")
    source = LanguageField()
    model = models.SlugField(
        max_length=64,
        blank=True,
        db_index=False,
        help_text="The experiment that judged. If empty, the project's own work was learned from.",
    )
    segments = models.PositiveIntegerField(help_text="How many finished ones were ranked.")
    made_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Ranking {self.pk}"


class Misfit(TenantModel):
    """One of the segments that fit worst, with its texts as they were ranked."""

    ranking = models.ForeignKey(
        Ranking, on_delete=models.CASCADE, related_name="misfits", db_index=False
    )
    segment = models.ForeignKey(Segment, on_delete=models.CASCADE, related_name="+")
    rank = models.PositiveIntegerField(help_text="From 1, the worst.")
    score = models.FloatField(help_text="Higher is worse. Each model has its own scale.")
    source = models.TextField()
    text = models.TextField()
    checked_by = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    checked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ranking", "rank"], name="one_misfit_per_rank")
        ]

    def __str__(self) -> str:
        return f"Rank {self.rank}"
