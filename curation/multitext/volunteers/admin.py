from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.volunteers.models import JoinLink


@admin.register(JoinLink)
class JoinLinkAdmin(BaseAdmin[JoinLink]):
    """Links are made and revoked on their project's page for volunteers."""

    joins = ["organization", "project"]
    list_display = ["project", "organization", "verifier_level", "created_at"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["project__slug", "project__name"]
    fields = list_display
