"""Users' texts in pages."""

from django import template
from django.utils.html import format_html

from multitext.languages.codes import direction_of, html_tag

register = template.Library()


@register.filter
def in_language(text: str, code: str) -> str:
    return format_html('<bdi lang="{}" dir="{}">{}</bdi>', html_tag(code), direction_of(code), text)
