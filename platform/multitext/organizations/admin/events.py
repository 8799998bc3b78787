from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.models import Event


@admin.register(Event)
class EventAdmin(BaseAdmin[Event]):
    joins = ["organization", "actor__user"]
    list_display = ["__str__", "organization", "actor", "action", "created_at"]
    list_filter = [BY_ORGANIZATION, "created_at"]
    search_fields = ["action", "=actor__user__username"]
    search_help_text = "An action's name or a member's username"
    fields = ["organization", "actor", "action", "message", "details", "created_at"]
