"""Rows and users' texts as HTML."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html

from multitext.languages.codes import direction_of, html_tag
from multitext.organizations.models import Organization

EXCERPT = 160


def page_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def list_of(model: type[Model], **lookups: int | str) -> str:
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    return reverse(name, query=lookups)


def path_of(row: Any) -> str:
    """`ORG` or `ORG/SLUG`, as on the command line. Names are not unique."""
    return row.slug if isinstance(row, Organization) else f"{row.organization.slug}/{row.slug}"


def link(url: str, label: object) -> str:
    return format_html('<a href="{}" dir="auto">{}</a>', url, label)


def link_to(path: str) -> Callable[[Model], str]:
    """A column that links to a related row, such as `assignment__segment`."""
    names = path.split("__")

    @admin.display(description=names[-1])
    def column(row: Model) -> str:
        related = reduce(getattr, names, row)
        return link(page_of(related), related) if related else "-"

    column.__name__ = path
    return column


def in_language(text: str, language: str, *, excerpt: bool = False) -> str:
    if excerpt and len(text) > EXCERPT:
        text = f"{text[:EXCERPT]}…"
    attributes = html_tag(language), direction_of(language)
    return format_html('<div class="user-text" lang="{}" dir="{}">{}</div>', *attributes, text)
