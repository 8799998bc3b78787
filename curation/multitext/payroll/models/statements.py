"""What closing a month freezes."""

from decimal import Decimal

from django.db import models
from django.utils.translation import gettext as _

from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel
from multitext.payroll.models.rates import DECIMALS, DIGITS, Per
from multitext.payroll.money import exact, validate_currency
from multitext.workflows.models import Project
from multitext.workflows.sync.messages import Kind

MAX_REASON_LENGTH = 200


class Closing(TenantModel):
    """A closed month. The months before it are closed too."""

    month = models.DateField(help_text="Its first day.")
    ends_at = models.DateTimeField(help_text="Work from then on belongs to a later month.")
    closed_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "month"], name="one_closing")
        ]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}"


class Statement(TenantModel):
    """A member's pay for a closed month."""

    month = models.DateField(help_text="Its first day.")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+", db_index=False)
    totals = models.JSONField(help_text="The rounded amount in each currency, as text.")
    paid_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "month"], name="one_statement")]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}"


class Line(TenantModel):
    """Work at one price, or without a rate. A line for an earlier month is an adjustment."""

    statement = models.ForeignKey(Statement, on_delete=models.PROTECT, related_name="lines")
    month = models.DateField(help_text="The month of the work.")
    project = models.ForeignKey(Project, on_delete=models.PROTECT, related_name="+")
    round = models.PositiveSmallIntegerField()
    per = models.CharField(max_length=16, choices=Per, blank=True)
    price = models.DecimalField(max_digits=DIGITS, decimal_places=DECIMALS, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    is_voluntary = models.BooleanField(default=False, help_text="It needs no rate.")
    segments = models.IntegerField()
    words = models.BigIntegerField(help_text="0 unless the price is per word.")

    def __str__(self) -> str:
        return f"{self.segments} in round {self.round}"

    @property
    def kind(self) -> Kind:
        return Kind.of(self.round)

    @property
    def quantity(self) -> int:
        return self.words if self.per == Per.WORD else self.segments

    @property
    def amount(self) -> Decimal | None:
        return None if self.price is None else exact(self.price * self.quantity, self.currency)

    @property
    def gap(self) -> str:
        """Why it has no amount."""
        if self.price is not None:
            return ""
        if self.is_voluntary:
            return _("Voluntary work")
        return _("No source text to count") if self.per else _("No rate")


class Bonus(TenantModel):
    """An amount beside the rates. A negative one is a deduction."""

    month = models.DateField(help_text="Its first day.")
    member = models.ForeignKey(Member, on_delete=models.PROTECT, related_name="+")
    amount = models.DecimalField(max_digits=DIGITS, decimal_places=DECIMALS)
    currency = models.CharField(max_length=3, validators=[validate_currency])
    reason = models.CharField(max_length=MAX_REASON_LENGTH)

    class Meta:
        verbose_name_plural = "bonuses"

    def __str__(self) -> str:
        return self.reason
