"""A dataset, and the texts in its rows and columns."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.formats.limits import MAX_ROWS
from multitext.organizations.fields import LanguageField
from multitext.organizations.tenancy import TenantModel

MAX_SEGMENTS = MAX_ROWS
MAX_LANGUAGES = 500
CONTRIBUTED = "pair-"
"""Starts the key of a segment that a member brought, and that no file is expected to hold."""


class Dataset(TenantModel):
    """A multi-way corpus. It is hidden until its import has finished."""

    slug = models.SlugField(max_length=64, db_index=False)
    name = models.CharField(max_length=200)
    segment_count = models.PositiveIntegerField(default=0, editable=False)
    version = models.PositiveIntegerField(default=1, editable=False)
    metadata_names = models.JSONField(default=list, blank=True, editable=False)
    is_evaluation = models.BooleanField(
        default=False, help_text="It stays out of training, and out of the help for other datasets."
    )
    provenance = models.JSONField(default=dict, blank=True, help_text="How it was made.")
    is_visible = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "slug"],
                condition=models.Q(is_visible=True),
                name="one_dataset_per_slug",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Column(TenantModel):
    """One language of a dataset. It is hidden until its import has finished."""

    class Origin(models.TextChoices):
        IMPORTED = "imported", _("imported")
        MACHINE = "machine", _("machine-made")
        SYNTHETIC = "synthetic", _("synthetic")

    dataset = models.ForeignKey(Dataset, on_delete=models.CASCADE, related_name="columns")
    language = LanguageField()
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.IMPORTED)
    provenance = models.JSONField(default=dict, blank=True, help_text="If it was added later.")
    is_visible = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["dataset", "language"],
                condition=models.Q(is_visible=True),
                name="one_column_per_language",
            )
        ]

    def __str__(self) -> str:
        return str(self.language)


class Segment(TenantModel):
    """One row of a dataset."""

    dataset = models.ForeignKey(
        Dataset, on_delete=models.CASCADE, related_name="segments", db_index=False
    )
    position = models.PositiveIntegerField(help_text="Its place in the dataset, from 1.")
    key = models.CharField(max_length=200, help_text="The id that exports and people use.")
    metadata = models.JSONField(db_default={}, blank=True, help_text="Such as `title` and `url`.")
    only_for = models.PositiveBigIntegerField(
        null=True,
        blank=True,
        editable=False,
        help_text="The id of the project to which a member brought it. No other hands it out.",
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["dataset", "only_for", "position"],
                condition=models.Q(only_for__isnull=False),
                name="contributed_segments",
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["dataset", "position"], name="one_segment_per_position"
            ),
            models.UniqueConstraint(fields=["dataset", "key"], name="one_segment_per_key"),
        ]

    def __str__(self) -> str:
        return self.key


class Text(TenantModel):
    """A segment in one language, exactly as it was imported. An empty line has no row."""

    segment = models.ForeignKey(
        Segment, on_delete=models.CASCADE, related_name="texts", db_index=False
    )
    column = models.ForeignKey(Column, on_delete=models.CASCADE, related_name="+", db_index=False)
    content = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["segment", "column"], name="one_text_per_column")
        ]

    def __str__(self) -> str:
        return self.content[:80]
