"""Texts with their changes marked, and the audit log's sentences."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from multitext.languages.codes import direction_of, html_tag
from multitext.organizations.models import Event, Role
from multitext.oversight.marks import Piece, difference, with_found
from multitext.oversight.models import Fault, Proposal
from multitext.oversight.phrases import Phrase
from multitext.oversight.queries.audit import PLACE
from multitext.workflows.error_types import label_of
from multitext.workflows.history import decode
from multitext.workflows.models import Project

register = template.Library()
register.filter("error_label", label_of)

MARKUP = {
    "": "{}",
    "added": "<ins>{}</ins>",
    "removed": "<del>{}</del>",
    "found": "<mark>{}</mark>",
}


@register.simple_tag
def changed_text(before: str, after: str, language: str) -> str:
    """A first text differs from nothing, and has no marks."""
    return _paragraph(difference(before, after) if before else [Piece(after)], language)


@register.simple_tag
def found_text(text: str, language: str, phrase: Phrase | None = None) -> str:
    return _paragraph(with_found(text, phrase.spans_in(text) if phrase else []), language)


@register.simple_tag
def faulty_text(fault: Fault, language: str) -> str:
    spans = [(each["start"], each["end"]) for each in fault.findings]
    return _paragraph(with_found(fault.revision.text, spans), language)


@register.filter
def round_that_follows(proposal: Proposal, project: Project) -> str:
    return project.rules.round_name(len(decode(proposal.history)))


@register.filter
def sentence(event: Event) -> str:
    """Each detail is isolated, so that one in another direction does not reorder the rest."""

    def detail(place: Any) -> str:
        name, value = place[1], event.details[place[1]]
        is_role = name == "role" or (event.action, name) == ("member.role", "value")
        return format_html("<bdi>{}</bdi>", Role(value).label if is_role else value)

    return mark_safe(PLACE.sub(detail, escape(gettext(event.message).replace("%%", "%"))))  # noqa: S308


def _paragraph(pieces: Iterable[Piece], language: str) -> str:
    marked = mark_safe("".join(format_html(MARKUP[mark], text) for text, mark in pieces))  # noqa: S308
    tag, direction = html_tag(language), direction_of(language)
    return format_html('<p class="text" lang="{}" dir="{}">{}</p>', tag, direction, marked)
