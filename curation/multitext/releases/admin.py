"""A release is immutable, and only a member may choose their name, so neither can be edited."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.releases.models import Credit, Release


@admin.register(Release)
class ReleaseAdmin(BaseAdmin[Release]):
    joins = ["project"]
    list_display = ["name", link_to("project"), "licence", "finished", "segments", "created_at"]
    list_filter = [BY_ORGANIZATION, "licence"]
    search_fields = ["name", "=project__slug"]
    search_help_text = "A name, or a project's slug"
    fields = [
        *("organization", "project", "name", "licence", "source_licence", "sources", "segments"),
        *("finished", "size", "sha256", "created_at", "answers", "card"),
    ]


@admin.register(Credit)
class CreditAdmin(BaseAdmin[Credit]):
    joins = ["member__user"]
    list_display = ["id", "name", link_to("member")]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["name", "=member__user__username"]
    search_help_text = "A chosen name, or a username"
    fields = ["organization", "member", "name"]
