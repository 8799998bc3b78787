from django.contrib import admin

from multitext.handover.models import Credit
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION


@admin.register(Credit)
class CreditAdmin(BaseAdmin[Credit]):
    """Credits come with imported translations, and stay as their file gave them."""

    joins = ["organization", "revision"]
    list_display = ["id", "name", "revision", "organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["name"]
    fields = ["name", "revision", "cells", "organization"]
