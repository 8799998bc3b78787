"""Runs, to look at. Coordinators start them on a dataset's page."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.preparation.models import Run, RunLink, RunNote


@admin.register(Run)
class RunAdmin(BaseAdmin[Run]):
    joins = ["organization"]
    list_display = ["id", "tool", "organization", "is_visible", "created_at"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["tool"]
    fields = [
        *("organization", "tool", "options", "recipe", "inputs", "outputs", "counts"),
        *("version", "started_by", "is_visible", "created_at"),
    ]


@admin.register(RunLink)
class RunLinkAdmin(BaseAdmin[RunLink]):
    joins = ["organization", "dataset"]
    list_display = ["id", "run_id", link_to("dataset"), "organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["dataset__slug"]
    fields = ["organization", "run", "dataset"]


@admin.register(RunNote)
class RunNoteAdmin(BaseAdmin[RunNote]):
    joins = ["organization"]
    list_display = ["id", "run_id", "key", "status", "reason", "organization"]
    list_filter = [BY_ORGANIZATION, "status"]
    search_fields = ["key__exact"]
    search_help_text = "A segment's whole key"
    fields = ["organization", "run", "source", "key", "status", "reason", "detail", "texts"]
