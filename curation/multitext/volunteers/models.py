from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from multitext.organizations.models import MAX_LEVEL
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Project

MAX_VOLUNTEER_LEVEL = MAX_LEVEL - 1
"""A stranger is never a senior reviewer, who has the last word and settles flags."""


class JoinLink(TenantModel):
    """While it exists, anyone who has its address can volunteer for its project."""

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="+")
    verifier_level = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MAX_VOLUNTEER_LEVEL)],
        help_text="The level at which a volunteer starts.",
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.project)

    @property
    def key(self) -> str:
        """Derived from the site's secret, so that it can be shown again and is stored nowhere."""
        identity = f"{self.pk}:{self.created_at.timestamp()}"
        return salted_hmac("multitext.volunteers", identity, algorithm="sha256").hexdigest()[:32]

    @property
    def url(self) -> str:
        return settings.SITE_URL + reverse("web:volunteer", args=[self.pk, self.key])
