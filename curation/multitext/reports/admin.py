"""All of this derives from revisions, so none can be edited."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.reports.models import Analysis, Tally


@admin.register(Tally)
class TallyAdmin(BaseAdmin[Tally]):
    joins = ["project", "author__user"]
    list_display = ["day", link_to("project"), link_to("author"), "round", "submitted", "work"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["=project__slug"]
    search_help_text = "A project's slug"
    fields = [
        "organization",
        "project",
        "author",
        "round",
        "day",
        "time_zone",
        "submitted",
        "work",
        "written",
        "up_to",
    ]


@admin.register(Analysis)
class AnalysisAdmin(BaseAdmin[Analysis]):
    joins = ["project"]
    list_display = ["made_at", link_to("project")]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["=project__slug"]
    search_help_text = "A project's slug"
    fields = ["organization", "project", "made_at", "up_to", "findings"]
