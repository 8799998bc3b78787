"""Dates and shares in reports. CLDR knows many more languages than Django does."""

from datetime import date, datetime

from babel import Locale
from babel.dates import format_date, format_timedelta
from babel.numbers import format_percent
from django import template
from django.utils import timezone
from django.utils.translation import get_language

register = template.Library()


def _locale() -> Locale:
    return Locale.parse(get_language(), sep="-")


@register.filter
def day_label(day: date) -> str:
    return format_date(day, locale=_locale())


@register.filter
def from_now(moment: datetime) -> str:
    """Such as "5 minutes", without "ago" or "in", which CLDR lacks for Nko."""
    return format_timedelta(moment - timezone.now(), locale=_locale())


@register.filter
def share_of(part: float, whole: float) -> str:
    return format_percent(part / whole, locale=_locale()) if whole else "–"
