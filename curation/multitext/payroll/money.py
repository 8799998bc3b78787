"""Amounts are exact until a statement's total, which is rounded once."""

from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import get_currency_precision, is_currency
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


def validate_currency(code: str) -> None:
    if not is_currency(code):
        raise ValidationError(_("Give a currency’s code, such as GNF, XOF or USD."))


def rounded(amount: Decimal, currency: str) -> Decimal:
    """To the currency's smallest unit. A half goes away from zero."""
    unit = Decimal(1).scaleb(-get_currency_precision(currency))
    return amount.quantize(unit, ROUND_HALF_UP) + 0  # adding drops the sign of -0


def exact(amount: Decimal, currency: str) -> Decimal:
    """With the currency's decimals, and with more only where they are not zero."""
    coarse = rounded(amount, currency)
    return coarse if coarse == amount else amount.normalize()
