from typing import Any

from django.db import models

from multitext.organizations.fields import LanguageField
from multitext.organizations.tenancy import TenantModel


class Orthography(TenantModel):
    """Where an organization departs from a language's default conventions."""

    language = LanguageField[str, str]()
    edits = models.JSONField[Any, dict[str, Any]](
        default=dict, blank=True, help_text='Such as {"off": ["length"]}. See docs/checks.md.'
    )

    class Meta:
        verbose_name_plural = "orthographies"
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "language"], name="one_orthography_per_language"
            )
        ]

    def __str__(self) -> str:
        return self.language
