"""What templates need to know that no view tells them, allauth's included."""

from datetime import date

from babel import Locale
from babel.dates import format_skeleton
from django import template
from django.conf import settings
from django.utils.translation import get_language

from multitext.accounts.models import User
from multitext.languages.names import name_of
from multitext.workflows.models import Project
from multitext.workflows.rules import Copyedit

register = template.Library()


@register.simple_tag
def site_sends_email() -> bool:
    return bool(settings.EMAIL_URL)


@register.simple_tag
def site_has_users() -> bool:
    return User.objects.exists()


@register.filter
def language_label(code: str) -> str:
    return name_of(code, get_language())


@register.filter
def round_name(number: int, project: Project | None) -> str:
    """A rate may name a round and no project."""
    return (project.rules if project else Copyedit()).round_name(number)


@register.filter
def month_label(month: date) -> str:
    """From CLDR, which knows the months in many more languages than Django does."""
    return format_skeleton("yMMMM", month, locale=Locale.parse(get_language(), sep="-"))
