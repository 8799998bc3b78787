from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from multitext.organizations.fields import LanguageField, LanguageListField, validate_time_zone
from multitext.organizations.tenancy import TenantModel

MAX_LEVEL = 3
MAX_LEASES = 500
MAX_PLACES = 500
SKILLS = ("language", "translates", "verifier_level", "sources")


class Organization(models.Model):
    """A tenant."""

    slug = models.SlugField(unique=True, max_length=64)
    name = models.CharField(max_length=200)
    time_zone = models.CharField(
        max_length=64,
        default="UTC",
        validators=[validate_time_zone],
        help_text="Decides the month in which work is counted.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["slug"]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    """Each role may do all that the ones before it may."""

    TRANSLATOR = "translator", _("translator")
    COORDINATOR = "coordinator", _("coordinator")
    OWNER = "owner", _("owner")


class Member(TenantModel):
    """A user in an organization. Members are deactivated, never deleted: their work is theirs."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+")
    role = models.CharField(max_length=16, choices=Role, default=Role.TRANSLATOR)
    is_active = models.BooleanField(default=True)
    is_away = models.BooleanField(
        default=False, help_text="Can sign in, but gets no work and is not counted on."
    )
    is_volunteer = models.BooleanField(
        default=False, help_text="Sees and works on only the projects whose team they are in."
    )
    translation_limit = models.PositiveSmallIntegerField(
        default=50,
        validators=[MaxValueValidator(MAX_LEASES)],
        help_text="How many translations the member may hold at once.",
    )
    review_limit = models.PositiveSmallIntegerField(
        default=50,
        validators=[MaxValueValidator(MAX_LEASES)],
        help_text="How many reviews the member may hold at once.",
    )
    password_link_by = models.ForeignKey(
        "self",
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        editable=False,
        related_name="+",
        help_text="Who made the member's latest password link, which ends with their power.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "user"], name="one_membership"),
            models.CheckConstraint(condition=models.Q(role__in=Role.values), name="known_role"),
            models.CheckConstraint(
                condition=models.Q(is_volunteer=False) | models.Q(role=Role.TRANSLATOR),
                name="volunteers_are_translators",
                violation_error_message=_("Only a translator can be a volunteer."),
            ),
        ]

    def __str__(self) -> str:
        return self.user.username

    def has_role(self, role: str) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)


class Qualification(TenantModel):
    """What a member does in one target language."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="qualifications")
    language = LanguageField()
    translates = models.BooleanField(default=True)
    verifier_level = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MAX_LEVEL)],
        help_text="The highest review round that the member may do; 0 for none.",
    )
    sources = LanguageListField(
        default=list, blank=True, help_text="The languages that the member reads, best first."
    )

    class Meta:
        indexes = [models.Index(fields=["organization", "language"], name="team_by_language")]
        constraints = [
            models.UniqueConstraint(
                fields=["member", "language"], name="one_qualification_per_language"
            ),
            models.CheckConstraint(
                condition=models.Q(verifier_level__lte=MAX_LEVEL), name="known_verifier_level"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.language}"

    @property
    def skills(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SKILLS}


class Token(TenantModel):
    """A member's key to the API. Only its digest is stored."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    prefix = models.CharField(
        max_length=12, editable=False, help_text="The token's first characters, to tell it by."
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return f"{self.prefix}…"


class Invitation(TenantModel):
    """An offer of membership to whoever holds a link. Only the link's digest is stored."""

    label = models.CharField(max_length=200, blank=True, help_text="Whom it is for.")
    email = models.EmailField(blank=True, help_text="Where it was sent, if anywhere.")
    role = models.CharField(max_length=16, choices=Role, default=Role.TRANSLATOR)
    qualifications = models.JSONField(default=list, blank=True)
    places = models.PositiveSmallIntegerField(
        default=1,
        validators=[MaxValueValidator(MAX_PLACES)],
        help_text="How many more people can join through it.",
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    invited_by = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        indexes = [models.Index(fields=["organization", "expires_at"], name="invitations_by_end")]

    def __str__(self) -> str:
        return self.label or self.email or f"#{self.pk}"


class Event(TenantModel):
    """An entry in the audit log. Write one with `audit.record`."""

    actor = models.ForeignKey(
        Member,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the site's operator.",
    )
    action = models.CharField(max_length=40, help_text="Such as `segment.reopen`.")
    message = models.CharField(max_length=300, help_text="English, with places for the details.")
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["organization", "id"], name="events_by_organization")]

    def __str__(self) -> str:
        return gettext(self.message) % dict(self.details)
