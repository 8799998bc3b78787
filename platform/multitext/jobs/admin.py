from django.contrib import admin

from multitext.jobs.models import Job
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION


@admin.register(Job)
class JobAdmin(BaseAdmin[Job]):
    joins = ["organization"]
    list_display = ["name", "organization", "lane", "state", "progress", "attempts", "created_at"]
    list_filter = [BY_ORGANIZATION, "lane", "state", "created_at"]
    search_fields = ["name"]
    search_help_text = "Words of its name"
    fields = [
        *list_display,
        "started_by",
        "role",
        "language",
        "wording",
        "last_attempt",
        "outages",
        "committed",
        "due_at",
        "claimed_at",
        "heartbeat_at",
        "finished_at",
        "function",
        "arguments",
        "result",
        "filename",
        "error",
        "log",
    ]
