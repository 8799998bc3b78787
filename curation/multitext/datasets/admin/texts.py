"""What an import has stored. It exports byte for byte, so none of it can be edited."""

from django.contrib import admin

from multitext.datasets.models import Column, Segment, Text
from multitext.organizations.admin.base import BaseAdmin, RowsInline
from multitext.organizations.admin.display import in_language, link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION, NewestFilter


@admin.display(description="text")
def content_in_full(text: Text) -> str:
    return in_language(text.content, text.column.language)


@admin.display(description="text")
def content_in_brief(text: Text) -> str:
    return in_language(text.content, text.column.language, excerpt=True)


@admin.register(Column)
class ColumnAdmin(BaseAdmin[Column]):
    joins = ["organization", "dataset"]
    list_display = ["language", link_to("dataset"), "organization", "is_visible", "created_at"]
    list_filter = [BY_ORGANIZATION, ("dataset", NewestFilter), "is_visible"]
    search_fields = ["language", "dataset__slug"]
    fields = [
        "organization",
        "dataset",
        "language",
        "origin",
        "provenance",
        "is_visible",
        "created_at",
    ]


class TextInline(RowsInline[Text]):
    model = Text
    joins = ["column"]
    fields = ["column", content_in_full]


@admin.register(Segment)
class SegmentAdmin(BaseAdmin[Segment]):
    joins = ["organization", "dataset"]
    list_display = ["key", link_to("dataset"), "position", "organization"]
    list_filter = [BY_ORGANIZATION, ("dataset", NewestFilter)]
    search_fields = ["key__exact"]
    search_help_text = "A segment's whole key"
    fields = ["organization", "dataset", "key", "position", "metadata"]
    inlines = [TextInline]

    def heading(self, row: Segment) -> str:
        return f"Segment {row}"


@admin.register(Text)
class TextAdmin(BaseAdmin[Text]):
    joins = ["segment", "column__dataset"]
    list_display = [
        "id",
        link_to("column__dataset"),
        link_to("segment"),
        "column",
        content_in_brief,
    ]
    list_filter = [BY_ORGANIZATION, ("column__dataset", NewestFilter)]
    search_fields = ["content"]
    search_help_text = "Words in the text"
    readonly_fields = fields = ["organization", "segment", "column", content_in_full]

    def heading(self, row: Text) -> str:
        return f"Segment {row.segment} in {row.column}"
