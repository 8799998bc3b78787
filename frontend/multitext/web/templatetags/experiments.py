"""Scores in pages. A template cannot spell the key `chrf++`."""

from collections.abc import Mapping
from typing import Any

from django import template

from multitext.experiments.plans import Use
from multitext.web.forms.experiments import direction_label

METRICS = {"chrf++": "chrF++", "bleu": "BLEU", "ter": "TER"}

register = template.Library()


@register.filter
def metrics(scores: Mapping[str, Any]) -> list[dict[str, Any]]:
    details = ("intervals", "unrelated", "signatures", "p_values")
    return [
        {"name": name, "value": scores[key]} | {e: scores.get(e, {}).get(key) for e in details}
        for key, name in METRICS.items()
    ]


@register.filter
def direction(found: Mapping[str, Any]) -> str:
    return direction_label(found["source"], found["target"])


@register.filter
def use_label(use: str) -> str:
    return str(Use(use).label)
