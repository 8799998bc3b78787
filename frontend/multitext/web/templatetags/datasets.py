"""What the pages of datasets and uploads share."""

import json
from collections.abc import Iterable, Mapping

from django import template

from multitext.datasets.models import SegmentChange

register = template.Library()


@register.filter
def beside(texts: Iterable[str], codes: Iterable[str]) -> list[tuple[str, str]]:
    """The texts of the languages that are shown, each with its code."""
    return list(zip(texts, codes, strict=False))


@register.filter
def entries(values: Mapping[str, object]) -> list[tuple[str, str]]:
    """`values.items` would find a user's column named `items` first."""
    return [(name, _in_words(value)) for name, value in values.items()]


@register.filter
def change_label(kind: str) -> str:
    return str(SegmentChange.Kind(kind).label)


@register.filter
def by_kind(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return [(str(kind.label), counts[kind]) for kind in SegmentChange.Kind if counts.get(kind)]


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
