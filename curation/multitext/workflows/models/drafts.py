"""A model's drafts, and what translators made of them."""

from django.db import models
from django.db.models import Q

from multitext.datasets.models import Segment
from multitext.organizations.fields import LanguageField
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models.projects import Project
from multitext.workflows.models.revisions import Revision


class Draft(TenantModel):
    """A model's translation of a segment, to be post-edited.

    One that has reached a device is kept when it is replaced, since that device may be offline.
    """

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="drafts")
    segment = models.ForeignKey(Segment, on_delete=models.CASCADE, related_name="+", db_index=False)
    model = models.CharField(max_length=64, help_text="The experiment's name, which outlives it.")
    language = LanguageField(help_text="Of the text that the model read.")
    source = models.TextField(help_text="That text, by which a change of it is noticed.")
    text = models.TextField(blank=True, help_text="Empty if the model gave nothing of use.")
    is_current = models.BooleanField(default=True)
    was_offered = models.BooleanField(default=False, help_text="It has been sent to a device.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["segment", "project"], name="drafts_by_segment")]
        constraints = [
            models.UniqueConstraint(
                fields=["segment", "project"],
                condition=Q(is_current=True),
                name="one_current_draft",
            )
        ]

    def __str__(self) -> str:
        return self.text[:80] or f"Draft {self.pk}"


class PostEdit(TenantModel):
    """Says that a translation, or an amendment of one, started from a draft."""

    revision = models.OneToOneField(Revision, on_delete=models.PROTECT, related_name="post_edit")
    draft = models.ForeignKey(Draft, on_delete=models.PROTECT, related_name="post_edits")
    distance = models.PositiveIntegerField(help_text="Levenshtein, in code points. 0 is untouched.")
    change = models.FloatField(help_text="The distance as a percentage of the longer text.")

    def __str__(self) -> str:
        return f"Post-edit {self.pk}"

    @property
    def is_untouched(self) -> bool:
        return not self.distance
