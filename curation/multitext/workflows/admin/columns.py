"""What the lists and pages of this app show about a piece of work."""

from django.contrib import admin

from multitext.organizations.admin.display import in_language, link, page_of
from multitext.workflows.models import Assignment, Draft, Revision, Suggestion

Written = Assignment | Draft | Revision | Suggestion


def _language_of(row: Written) -> str:
    return str((row.assignment if isinstance(row, Suggestion) else row).project.target)


@admin.display(description="text")
def text_in_full(row: Written) -> str:
    return in_language(row.text, _language_of(row))


@admin.display(description="text")
def text_in_brief(row: Written) -> str:
    return in_language(row.text, _language_of(row), excerpt=True)


@admin.display(description="id")
def own_page(row: Written) -> str:
    return link(page_of(row), row.pk)


def state(assignment: Assignment) -> str:
    if assignment.closed_at:
        return "final" if assignment.is_final else "closed"
    return "leased" if assignment.holder_id else "waiting"
