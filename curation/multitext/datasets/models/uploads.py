"""Files that wait to be imported."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.datasets.models.texts import Dataset
from multitext.jobs.files import storage_path
from multitext.jobs.models import Job
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel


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
