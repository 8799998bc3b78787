import unicodedata
from typing import Any

import regex
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

# Unlike the `\w` of `re`, this one matches combining marks, and so Nko's tones.
USERNAME = regex.compile(r"\w[\w.@+-]{0,149}")
USERNAME_IS_TAKEN = _("This username is taken.")


def validate_username(username: str) -> None:
    if not USERNAME.fullmatch(username):
        raise ValidationError(
            _("A username starts with a letter or digit, and holds only those and @ . + - _")
        )


USERNAME_VALIDATORS = [validate_username]


class User(AbstractUser):
    """A person. A superuser is a site operator. Email is optional: many translators have none."""

    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=USERNAME_VALIDATORS
    )
    name = models.CharField(_("name"), max_length=200, blank=True)
    language = models.CharField(
        "interface language", max_length=15, blank=True, help_text="Empty follows the browser."
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    REQUIRED_FIELDS = []

    class Meta:
        ordering = ["username"]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=USERNAME_IS_TAKEN,
            )
        ]

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Compose only. Django's NFKC would rewrite letters such as Tifinagh's U+2D6F."""
        return unicodedata.normalize("NFC", username) if isinstance(username, str) else username

    def get_full_name(self) -> str:
        return self.name or self.username

    def get_short_name(self) -> str:
        return self.get_full_name()
