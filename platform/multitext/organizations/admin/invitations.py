from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.organizations.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(BaseAdmin[Invitation]):
    """Invitations are made and revoked on their organization's team page."""

    joins = ["organization", "invited_by__user"]
    list_display = ["__str__", "organization", "role", "places", "expires_at", "revoked_at"]
    list_filter = [BY_ORGANIZATION, "role"]
    search_fields = ["label", "email"]
    fields = ["label", "email", *list_display[1:], "qualifications", "invited_by", "created_at"]
