"""Add its work to a segment's page. The datasets app cannot: it does not know of projects."""

from django.contrib import admin

from multitext.datasets.admin import texts
from multitext.datasets.models import Segment
from multitext.organizations.admin.base import RowsInline
from multitext.workflows.admin.columns import own_page, state, text_in_full
from multitext.workflows.models import Assignment, Revision


class AssignmentInline(RowsInline[Assignment]):
    model = Assignment
    joins = ["project", "holder__user"]
    fields = [own_page, "project", "round", state, "holder", "expires_at"]


class RevisionInline(RowsInline[Revision]):
    model = Revision
    joins = ["project", "author__user"]
    fields = [
        own_page,
        "project",
        "round",
        "origin",
        "author",
        text_in_full,
        "is_amendment",
        "created_at",
    ]


admin.site.unregister(Segment)


@admin.register(Segment)
class SegmentAdmin(texts.SegmentAdmin):
    inlines = [RevisionInline, AssignmentInline, *texts.SegmentAdmin.inlines]
