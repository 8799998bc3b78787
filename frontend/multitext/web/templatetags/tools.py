"""A tool's run in words."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from multitext.datasets.models import Column
from multitext.preparation.models import Run, RunNote
from multitext.preparation.registry import TOOLS
from multitext.preparation.tools.augment import OPERATIONS
from multitext.preparation.tools.clean import STEPS
from multitext.preparation.wording import BY_MODELS, PLOTS, REASONS
from multitext.text.characters import name_of_characters, to_notation

register = template.Library()


@register.filter
def tool_title(name: str) -> str:
    return str(TOOLS[name].title)


@register.filter
def reason_label(reason: str) -> str:
    return str(REASONS[reason])


@register.filter
def origin_label(origin: str) -> str:
    return str(Column.Origin(origin).label)


@register.filter
def total(counts: Mapping[str, int] | None) -> int:
    return sum((counts or {}).values())


@register.filter
def reasons(run: Run) -> list[tuple[RunNote.Status, str, int]]:
    return [(status, *each) for status in RunNote.Status for each in _counts(run, status)]


@register.filter
def changes(run: Run) -> list[tuple[str, int]]:
    labels = STEPS | OPERATIONS | BY_MODELS
    return [(str(labels[step]), count) for step, count in _counts(run, "changed")]


@register.filter
def settings_of(run: Run) -> list[tuple[str, str]]:
    """The options that were set, as the tool's form names them."""
    found = []
    for name, field in TOOLS[run.tool].form.base_fields.items():
        value, labels = run.options.get(name, ""), dict(getattr(field, "choices", ()))
        values = value if isinstance(value, list) else [value]
        if value is not False and value not in ("", []) and name != "slug":
            words = "; ".join(str(labels.get(each, each)) for each in values)
            found.append((str(field.label), _("Yes") if value is True else words))
    return found


@register.simple_tag
def language_in(run: Run, wanted: str) -> dict[str, Any]:
    """One language's statistics with its plots: by default the first's."""
    languages = run.report["statistics"]["languages"]
    found: dict[str, Any] = next((e for e in languages if e["language"] == wanted), languages[0])
    plots = [(PLOTS[name], SafeString(svg)) for name, svg in run.report["plots"][found["language"]]]
    alphabet = [(to_notation(c), name_of_characters(c), count) for c, count in found["alphabet"]]
    return found | {"plots": plots, "alphabet": alphabet}


@register.simple_tag
def maps_in(run: Run) -> dict[str, Any]:
    """The stored SVG is the plots' own, in which every word is escaped."""
    whole, *parts = map(SafeString, run.report["maps"])
    return {
        "whole": whole,
        "parts": zip(run.report["vectors"]["neighbourhoods"], parts, strict=True),
    }


def _counts(run: Run, kind: str) -> list[tuple[str, int]]:
    return sorted(run.counts.get(kind, {}).items(), key=lambda each: (-each[1], each[0]))
