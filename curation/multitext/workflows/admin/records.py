"""What members have done. Reports, exports and pay derive from it, so none can be edited."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.workflows.admin.columns import text_in_brief, text_in_full
from multitext.workflows.admin.filters import BY_ASSIGNMENTS_PROJECT, BY_PROJECT, RoundFilter
from multitext.workflows.models import Comment, PastHolder, Receipt, Revision, Suggestion

ASSIGNMENT_COLUMNS = (link_to("assignment__project"), link_to("assignment"))


@admin.register(Revision)
class RevisionAdmin(BaseAdmin[Revision]):
    joins = ["project", "segment", "author__user"]
    list_display = [
        "id",
        link_to("project"),
        link_to("segment"),
        "round",
        "origin",
        link_to("author"),
        text_in_brief,
        "created_at",
    ]
    list_filter = [BY_ORGANIZATION, BY_PROJECT, RoundFilter, "origin", "is_amendment", "created_at"]
    search_fields = ["text", "segment__key__exact", "=author__user__username"]
    search_help_text = "Words, a segment's key or an author's username"
    readonly_fields = fields = [
        "organization",
        "project",
        "segment",
        "assignment",
        "origin",
        "event",
        "author",
        text_in_full,
        "error_types",
        "seconds",
        "is_amendment",
        "created_at",
    ]

    def heading(self, row: Revision) -> str:
        return f"Round {row.round} of segment {row.segment}"


@admin.register(Suggestion)
class SuggestionAdmin(BaseAdmin[Suggestion]):
    joins = ["assignment__project", "author__user"]
    list_display = ["id", *ASSIGNMENT_COLUMNS, link_to("author"), text_in_brief, "created_at"]
    list_filter = [BY_ORGANIZATION, BY_ASSIGNMENTS_PROJECT, "created_at"]
    search_fields = ["text", "=author__user__username"]
    search_help_text = "Words or an author's username"
    readonly_fields = fields = ["organization", "assignment", "author", text_in_full, "created_at"]

    def heading(self, row: Suggestion) -> str:
        return str(row.assignment)


@admin.register(Comment)
class CommentAdmin(BaseAdmin[Comment]):
    joins = ["project", "segment", "author__user"]
    list_display = ["id", *map(link_to, ["project", "segment", "author"]), "flag", "settled_at"]
    list_filter = [BY_ORGANIZATION, BY_PROJECT, "flag", "created_at"]
    search_fields = ["text", "=author__user__username"]
    search_help_text = "Words or an author's username"
    fields = ["organization", "project", "segment", "author", "flag", "text", "settled_at"]

    def heading(self, row: Comment) -> str:
        return f"Comment on segment {row.segment}"


@admin.register(PastHolder)
class PastHolderAdmin(BaseAdmin[PastHolder]):
    joins = ["assignment__project", "member__user"]
    list_display = ["id", *ASSIGNMENT_COLUMNS, link_to("member"), "reason", "ended_at"]
    list_filter = [BY_ORGANIZATION, BY_ASSIGNMENTS_PROJECT, "reason", "ended_at"]
    search_fields = ["=member__user__username"]
    search_help_text = "A member's username"
    fields = ["organization", "assignment", "member", "reason", "ended_at"]


@admin.register(Receipt)
class ReceiptAdmin(BaseAdmin[Receipt]):
    joins = ["organization", "member__user"]
    list_display = ["action_id", link_to("member"), "organization", "status", "code", "created_at"]
    list_filter = [BY_ORGANIZATION, "status", "created_at"]
    search_fields = ["action_id__exact", "code__exact", "=member__user__username"]
    search_help_text = "An action's id, a code or a member's username"
    fields = ["organization", "member", "action_id", "type", "status", "code", "created_at"]
