import re
from typing import Any, ClassVar, NoReturn

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from multitext.jobs.files import storage_path
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantManager, TenantModel
from multitext.releases.licences import licence_choices, source_licence_choices
from multitext.workflows.models import Project

NAME = re.compile(r"\A[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?\Z")
EMAIL = re.compile(r"[\w+-]@[\w-]+\.\w")


def refuse_email(text: str) -> None:
    if EMAIL.search(text):
        raise ValidationError(_("A release is public, so it may hold no email address."))


def _refuse_change(*args: object, **kwargs: object) -> NoReturn:
    raise TypeError("A release is immutable: others cite it by its name and checksum.")


class ReleaseQuerySet(models.QuerySet["Release"]):
    update = delete = _refuse_change


ReleaseManager = TenantManager.from_queryset(ReleaseQuerySet)


class Release(TenantModel):
    """A project's finished work at one moment, as a zip to publish."""

    project = models.ForeignKey(
        Project, on_delete=models.PROTECT, related_name="releases", db_index=False
    )
    name = models.CharField(
        max_length=64,
        validators=[RegexValidator(NAME, _("Use Latin letters, digits and dots, as in v1.0."))],
    )
    licence = models.CharField(max_length=32, choices=licence_choices)
    source_licence = models.CharField(max_length=32, choices=source_licence_choices)
    sources = models.JSONField(default=list, blank=True, help_text="The source languages it holds.")
    answers = models.JSONField(default=dict, blank=True, help_text="To the card's questions.")

    segments = models.PositiveIntegerField(editable=False, help_text="The lines in each file.")
    finished = models.PositiveIntegerField(editable=False, help_text="Those with a final text.")
    card = models.TextField(editable=False, help_text="The zip's README.md.")
    file = models.FileField(upload_to=storage_path, editable=False)
    size = models.PositiveBigIntegerField(editable=False)
    sha256 = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(editable=False, help_text="The moment that it shows.")

    objects: ClassVar[Any] = ReleaseManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_release_per_name")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            _refuse_change()
        super().save(**kwargs)

    delete = _refuse_change

    @property
    def stem(self) -> str:
        """Names the zip, and the folder in it."""
        return f"{self.project.slug}-{self.name}"


class Credit(TenantModel):
    """A member's own choice of how releases name them. Without one, they are not named."""

    member = models.OneToOneField(Member, on_delete=models.PROTECT, related_name="+")
    name = models.CharField(
        max_length=150, blank=True, validators=[refuse_email], help_text="Empty for no name."
    )

    def __str__(self) -> str:
        return self.name or f"Credit {self.pk}"
