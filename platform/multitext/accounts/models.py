import unicodedata
from typing import Any, ClassVar, TypeVar

import regex
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

# Unlike the `\w` of `re`, this one matches combining marks, and so Nko's tones.
USERNAME = regex.compile(r"\w[\w.@+-]{0,149}")

Set = TypeVar("Set", contravariant=True)
Get = TypeVar("Get", covariant=True)


def validate_username(username: str) -> None:
    if not USERNAME.fullmatch(username):
        raise ValidationError(
            _("A username starts with a letter or digit, and holds only those and @ . + - _")
        )


USERNAME_VALIDATORS = [validate_username]


def folded(username: str) -> str:
    """Unicode's caseless form. SQLite knows only ASCII's cases, and PostgreSQL its locale's."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", username).casefold())


class FoldedUsernameField(models.TextField[Set, Get]):
    """Filled when a user is first stored, as `auto_now_add` is. A username never changes."""

    def pre_save(self, model_instance: Any, add: bool) -> Any:
        if add:
            setattr(model_instance, self.attname, folded(model_instance.username))
        return super().pre_save(model_instance, add)


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """In any case of any script. Django's `createsuperuser` asks here whether it is taken."""
        name = User.normalize_username(username)
        return self.filter(username=name).first() or self.get(folded_username=folded(name))


class User(AbstractUser):
    """A person. A superuser is a site operator. Email is optional: many translators have none."""

    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=USERNAME_VALIDATORS
    )
    # Empty if an older account had the same one before this was checked. Both accounts stay.
    folded_username = FoldedUsernameField(unique=True, null=True, blank=True, editable=False)
    name = models.CharField(_("name"), max_length=200, blank=True)
    language = models.CharField(
        "interface language", max_length=15, blank=True, help_text="Empty follows the browser."
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[Users] = Users()

    REQUIRED_FIELDS = []

    class Meta:
        ordering = ["username"]

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Compose only. Django's NFKC would rewrite letters such as Tifinagh's U+2D6F."""
        return unicodedata.normalize("NFC", username) if isinstance(username, str) else username

    def get_full_name(self) -> str:
        return self.name or self.username

    def get_short_name(self) -> str:
        return self.get_full_name()
