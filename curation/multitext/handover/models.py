from django.db import models

from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Revision

MAX_NAME_LENGTH = 254


class Credit(TenantModel):
    """What a file said about a revision that it brought. It gives nobody access to anything."""

    revision = models.OneToOneField(Revision, on_delete=models.PROTECT, related_name="credit")
    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Its author, as the file spells them."
    )
    cells = models.JSONField(
        null=True,
        blank=True,
        help_text="The segment's cells in an export of Fria||el, where its history differs.",
    )

    def __str__(self) -> str:
        return self.name or f"Credit {self.pk}"
