"""Label a language that no person wrote."""

from collections.abc import Mapping

from django import template
from django.utils.html import format_html

from multitext.datasets.models import Column, Dataset
from multitext.datasets.queries import columns_of

register = template.Library()


@register.simple_tag
def origins_in(dataset: Dataset) -> dict[str, str]:
    """By language, the label of each that is machine-made or synthetic."""
    made = (each for each in columns_of(dataset) if each.origin != Column.Origin.IMPORTED)
    return {each.language: each.get_origin_display() for each in made}


@register.simple_tag
def origin_badge(origins: Mapping[str, str], language: str) -> str:
    if language not in origins:
        return ""
    return format_html('<span class="badge notice">{}</span>', origins[language])
