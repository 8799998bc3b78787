"""What templates need to know that no view tells them, allauth's included."""

from django import template
from django.conf import settings
from django.utils.translation import get_language

from multitext.accounts.models import User
from multitext.languages.names import name_of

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
