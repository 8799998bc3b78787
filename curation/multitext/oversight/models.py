from datetime import timedelta

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.checks.conventions import Check
from multitext.jobs.models import Job
from multitext.organizations.models import Event
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Project, Revision

LIFETIME = timedelta(days=7)
"""Of a scan. What it changed stays in the revisions and in the audit log."""


class Scan(TenantModel):
    """One pass over a project. It finds faults, or proposes changes that can then be applied."""

    class Kind(models.TextChoices):
        CHECK = "check", _("Checks")
        FIX = "fix", _("Fixes")
        REPLACE = "replace", _("Search and replace")
        UNDO = "undo", _("Undo work")

    class State(models.TextChoices):
        SCANNING = "scanning"
        READY = "ready"
        APPLYING = "applying"
        APPLIED = "applied"

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="scans")
    kind = models.CharField(max_length=16, choices=Kind)
    options = models.JSONField(
        default=dict, encoder=DjangoJSONEncoder, help_text="The arguments of its kind's scanner."
    )
    state = models.CharField(max_length=16, choices=State, default=State.SCANNING)
    counts = models.JSONField(default=dict, help_text="Of a check: what each check found.")
    job = models.ForeignKey(Job, on_delete=models.SET_NULL, null=True, blank=True, related_name="+")
    event = models.ForeignKey(
        Event,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The entry that applying it made in the audit log.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.SCANNING, self.State.APPLYING)


class ScanRow(TenantModel):
    """What a scan has to say about one segment. Rows are stored in the dataset's order."""

    scan = models.ForeignKey(
        Scan, on_delete=models.CASCADE, related_name="%(class)ss", db_index=False
    )
    revision = models.ForeignKey(
        Revision,
        on_delete=models.CASCADE,
        related_name="+",
        db_index=False,
        help_text="The segment's latest when it was scanned.",
    )

    class Meta:
        abstract = True


class Fault(ScanRow):
    """All that one check found in one text."""

    name = models.CharField(max_length=32, choices=[(each.value, each.value) for each in Check])
    findings = models.JSONField(help_text="Each with its `start`, `end`, `fix` and `expected`.")

    class Meta:
        indexes = [models.Index(fields=["scan", "name", "id"], name="faults_by_scan")]

    def __str__(self) -> str:
        return self.name


class Proposal(ScanRow):
    """A change as it was previewed. Applying it makes this very change, or none."""

    class Status(models.TextChoices):
        PENDING = "pending", _("To change")
        APPLIED = "applied", _("Changed")
        EXCLUDED = "excluded", _("Left out")
        OUTDATED = "outdated", _("Left alone: changed after the preview")
        BUILT_ON = "built_on", _("Left alone: others have changed it since")
        UNFIT = "unfit", _("Left alone: it would be empty or too long")

    text = models.TextField(blank=True)
    history = models.TextField(blank=True, help_text="The segment's history afterwards.")
    is_final = models.BooleanField(help_text="It leaves the segment finished.")
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)

    class Meta:
        indexes = [models.Index(fields=["scan", "status", "id"], name="proposals_by_scan")]

    def __str__(self) -> str:
        return self.text[:80]
