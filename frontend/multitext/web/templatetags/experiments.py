"""Scores in pages. A template cannot spell the key `chrf++`."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from multitext.experiments.plans import UNEDITED, Use
from multitext.web.forms.directions import direction_label

METRICS = {"chrf++": "chrF++", "bleu": "BLEU", "ter": "TER"}
FEW_SEGMENTS = 100

register = template.Library()


@register.filter
def metrics(scores: Mapping[str, Any]) -> list[dict[str, Any]]:
    details = ("intervals", "unrelated", "signatures", "deltas", "p_values")
    correction = scores.get("correction", {})
    return [
        {"name": name, "value": scores[key]}
        | {each: scores.get(each, {}).get(key) for each in details}
        | {"correction": {each: found[key] for each, found in correction.items()}}
        for key, name in METRICS.items()
    ]


@register.filter
def is_rough(scores: Mapping[str, Any]) -> bool:
    return bool(scores["segments"] < FEW_SEGMENTS)


@register.filter
def signed(delta: float) -> str:
    return ("−" if round(delta, 2) < 0 else "+") + floatformat(abs(delta), 2)


@register.filter
def direction(found: Mapping[str, Any]) -> str:
    return direction_label(found["source"], found["target"])


@register.filter
def use_label(use: str) -> str:
    return _("Without post-editing") if use == UNEDITED else str(Use(use).label)
