from django.contrib import admin

from multitext.drafts.actions.settings import SETTINGS
from multitext.drafts.models import Drafting, Retraining
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION


@admin.register(Drafting)
class DraftingAdmin(BaseAdmin[Drafting]):
    joins = ["organization", "project", "model"]
    list_display = ["project", "organization", "model", "is_on", "retrain_days"]
    list_filter = [BY_ORGANIZATION, "is_on"]
    search_fields = ["project__slug", "model__slug"]
    search_help_text = "Its project’s or its model’s name"
    fields = ["organization", "project", *SETTINGS, "job"]


@admin.register(Retraining)
class RetrainingAdmin(BaseAdmin[Retraining]):
    joins = ["organization", "project"]
    list_display = ["number", "project", "organization", "state", "old_score", "new_score"]
    list_filter = [BY_ORGANIZATION, "state", "created_at"]
    search_fields = ["project__slug", "new_model"]
    search_help_text = "Its project’s or its new model’s name"
    fields = [*list_display, "old_model", "new_model", "dev_segments", "reason", "created_at"]
