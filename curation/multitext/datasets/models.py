from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.formats.limits import MAX_ROWS
from multitext.jobs.files import storage_path
from multitext.jobs.models import Job
from multitext.organizations.fields import LanguageField
from multitext.organizations.models import Event, Member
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


class Upload(TenantModel):
    """Files that wait, with a preview, until a coordinator has them stored."""

    class Purpose(models.TextChoices):
        DATASET = "dataset", _("New dataset")
        LANGUAGES = "languages", _("Add languages")
        METADATA = "metadata", _("Attach metadata")
        VERSION = "version", _("New version")
        GLOSSARY = "glossary", _("Import a dictionary")
        WORK = "work", _("Import translations")
        FRIALLEL = "friallel", _("Move from Fria||el")

    purpose = models.CharField(max_length=16, choices=Purpose)
    dataset = models.ForeignKey(
        Dataset, on_delete=models.SET_NULL, null=True, blank=True, related_name="+"
    )
    project = models.SlugField(
        max_length=64, blank=True, db_index=False, help_text="That translations are for."
    )
    uploader = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    options = models.JSONField(default=dict, blank=True, help_text="How to read the files.")
    preview = models.JSONField(default=dict, blank=True, help_text="What they were found to hold.")
    is_stored = models.BooleanField(default=False, help_text="Its files are then deleted.")
    job = models.ForeignKey(
        Job,
        on_delete=models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The latest that reads or stores it.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Upload {self.pk}"


class UploadedFile(TenantModel):
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    content = models.FileField(upload_to=storage_path)
    is_metadata = models.BooleanField(default=False, help_text="It describes the others' lines.")

    def __str__(self) -> str:
        return self.name
