"""What work is worth."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from multitext.datasets.models import Column
from multitext.organizations.fields import LanguageField
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel
from multitext.payroll.money import exact, validate_currency
from multitext.workflows.models import Project
from multitext.workflows.sync.messages import Kind

DIGITS = 15  # the most that SQLite keeps exactly
DECIMALS = 6
MAX_ROUND = 99
KINDS = [
    (Kind.TRANSLATE.value, _("Translation")),
    (Kind.REVIEW.value, pgettext_lazy("kind of work", "Review")),
]


class Per(models.TextChoices):
    SEGMENT = "segment", _("per segment")
    WORD = "word", _("per word")


class Rate(TenantModel):
    """The price of a kind of work. An empty round, project or member stands for all."""

    kind = models.CharField(max_length=16, choices=KINDS)
    round = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUND)]
    )
    project = models.ForeignKey(
        Project, on_delete=models.CASCADE, null=True, blank=True, related_name="+"
    )
    member = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    per = models.CharField(max_length=16, choices=Per)
    amount = models.DecimalField(
        max_digits=DIGITS, decimal_places=DECIMALS, validators=[MinValueValidator(0)]
    )
    currency = models.CharField(max_length=3, validators=[validate_currency])
    starts_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty: for all earlier work."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gte=0), name="rate_is_not_negative")
        ]

    def __str__(self) -> str:
        return f"{exact(self.amount, self.currency)} {self.currency} per {self.per}"


class Basis(TenantModel):
    """The language in which a project's source words are counted."""

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="+")
    language = LanguageField(help_text="Finds the texts when their column is replaced.")
    column = models.ForeignKey(
        Column,
        on_delete=models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Finds the texts when their language is relabelled.",
    )

    class Meta:
        verbose_name_plural = "bases"

    def __str__(self) -> str:
        return str(self.language)
