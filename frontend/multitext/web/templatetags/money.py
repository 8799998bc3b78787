from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html

from multitext.payroll.money import exact

register = template.Library()


@register.filter
def money(amount: Decimal, currency: str) -> str:
    """With the currency's code, since many share a sign, and with every decimal that counts."""
    amount = exact(amount, currency)
    figure = floatformat(amount, f"{-int(amount.as_tuple().exponent)}g")
    return format_html('<bdi class="money" dir="ltr">{} {}</bdi>', figure, currency)
