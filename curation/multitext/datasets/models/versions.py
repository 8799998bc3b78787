"""What later imports have changed in a dataset."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models.texts import Dataset, Segment
from multitext.organizations.models import Event
from multitext.organizations.tenancy import TenantModel


class Version(TenantModel):
    """A later import of a dataset, with all that it changed. It is hidden until it is whole."""

    dataset = models.ForeignKey(Dataset, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(help_text="From 2.")
    shelf = models.OneToOneField(
        Dataset,
        on_delete=models.CASCADE,
        related_name="shelf_of",
        help_text="A hidden dataset for the segments that it removed, to which work still refers.",
    )
    counts = models.JSONField(default=dict, help_text="Its changes, by kind.")
    provenance = models.JSONField(default=dict, blank=True)
    keeps_work = models.BooleanField(help_text="Work on changed segments was not reviewed again.")
    event = models.ForeignKey(
        Event, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    is_visible = models.BooleanField(default=False, editable=False)
    is_followed = models.BooleanField(default=False, help_text="The projects have taken it in.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Version {self.number}"


class SegmentChange(TenantModel):
    """What a version did to one segment. A position of 0 means that it was, or is, not there."""

    class Kind(models.TextChoices):
        CHANGED = "changed", _("changed")
        ADDED = "added", _("added")
        REMOVED = "removed", _("removed")
        MOVED = "moved", _("moved")
        DESCRIBED = "described", _("new metadata")
        SHIFTED = "shifted", _("renumbered")

    version = models.ForeignKey(
        Version, on_delete=models.CASCADE, related_name="changes", db_index=False
    )
    segment = models.ForeignKey(Segment, on_delete=models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    old_position = models.PositiveIntegerField()
    new_position = models.PositiveIntegerField()
    old_key = models.CharField(max_length=200, blank=True)
    new_key = models.CharField(max_length=200, blank=True)
    before = models.JSONField(default=dict, help_text="The texts that went, by language.")
    after = models.JSONField(default=dict, help_text="The texts that came.")
    metadata = models.JSONField(default=dict, help_text="The segment's, from here on.")

    class Meta:
        indexes = [models.Index(fields=["version", "kind", "id"], name="changes_by_version")]
        constraints = [
            models.UniqueConstraint(fields=["segment", "version"], name="one_change_per_version")
        ]

    def __str__(self) -> str:
        return f"{self.new_key or self.old_key}: {self.kind}"
