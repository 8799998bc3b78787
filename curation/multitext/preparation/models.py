from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Dataset
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel


class Run(TenantModel):
    """One use of a corpus tool. It is hidden until all that it made is stored."""

    tool = models.CharField(max_length=32)
    options = models.JSONField(default=dict)
    inputs = models.JSONField(default=list, help_text="What it read, each with its checksum.")
    version = models.CharField(max_length=64, help_text="Of multitext.")
    recipe = models.TextField(blank=True, help_text="A cleaning's steps, as TOML.")
    outputs = models.JSONField(default=list, help_text="The datasets, as it made them.")
    counts = models.JSONField(
        default=dict, help_text="What it `dropped`, found `doubtful` and `changed`, by reason."
    )
    report = models.JSONField(default=dict, help_text="Figures and plots.")
    started_by = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    is_visible = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def seed(self) -> int | None:
        return self.options.get("seed")  # type: ignore[no-any-return]

    @property
    def provenance(self) -> dict[str, object]:
        """What a dataset keeps of it."""
        record = {
            "tool": self.tool,
            "run": self.pk,
            "options": self.options,
            "seed": self.seed,
            "recipe": self.recipe or None,
            "inputs": self.inputs,
            "multitext": self.version,
        }
        return {name: value for name, value in record.items() if value is not None}


class RunLink(TenantModel):
    """A dataset that a run read or made. A run is kept for as long as one of these."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="links", db_index=False)
    dataset = models.ForeignKey(Dataset, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "dataset"], name="one_link_per_run")]

    def __str__(self) -> str:
        return f"Link {self.pk}"


class RunNote(TenantModel):
    """A segment that a run left out, or kept with a doubt."""

    class Status(models.TextChoices):
        DROPPED = "dropped", _("dropped")
        DOUBTFUL = "doubtful", _("doubtful")

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="notes", db_index=False)
    source = models.CharField(max_length=64, help_text="The input that it is from.")
    key = models.TextField(help_text="Its id there.")
    status = models.CharField(max_length=16, choices=Status)
    reason = models.CharField(max_length=32)
    detail = models.TextField(blank=True)
    texts = models.JSONField(help_text="Pairs of a language and a text.")

    class Meta:
        indexes = [
            models.Index(fields=["run", "id"], name="notes_by_run"),
            models.Index(fields=["run", "reason", "id"], name="notes_by_reason"),
        ]

    def __str__(self) -> str:
        return f"{self.key}: {self.reason}"
