"""Drafts, and the translations that started from one. A release cites them, so none is edited."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.workflows.admin.columns import text_in_brief, text_in_full
from multitext.workflows.admin.filters import BY_PROJECT
from multitext.workflows.models import Draft, PostEdit


@admin.register(Draft)
class DraftAdmin(BaseAdmin[Draft]):
    joins = ["project", "segment"]
    list_display = ["id", link_to("project"), link_to("segment"), "model", text_in_brief]
    list_filter = [BY_ORGANIZATION, BY_PROJECT, "is_current", "was_offered"]
    search_fields = ["text", "segment__key__exact", "model__exact"]
    search_help_text = "Words, a segment's key or a model's name"
    readonly_fields = fields = [
        "organization",
        "project",
        "segment",
        "model",
        "language",
        "source",
        text_in_full,
        "is_current",
        "was_offered",
        "created_at",
    ]

    def heading(self, row: Draft) -> str:
        return f"Draft of segment {row.segment}"


@admin.register(PostEdit)
class PostEditAdmin(BaseAdmin[PostEdit]):
    joins = ["revision__project", "revision__author__user"]
    list_display = ["id", link_to("revision__project"), link_to("revision__author"), "distance"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["draft__model__exact", "=revision__author__user__username"]
    search_help_text = "A model's name or an author's username"
    readonly_fields = fields = ["organization", "revision", "draft", "distance", "change"]
