from django.contrib import admin

from multitext.experiments.models import Experiment, Point
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.filters import BY_ORGANIZATION


@admin.register(Experiment)
class ExperimentAdmin(BaseAdmin[Experiment]):
    joins = ["organization", "job"]
    list_display = ["slug", "organization", "job", "seconds", "created_at"]
    list_filter = [BY_ORGANIZATION, "job__state", "created_at"]
    search_fields = ["slug"]
    search_help_text = "Its name"
    fields = [*list_display, "asked", "counts", "scores"]


@admin.register(Point)
class PointAdmin(BaseAdmin[Point]):
    joins = ["organization", "experiment"]
    list_display = ["curve", "step", "value", "experiment", "organization"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["experiment__slug"]
    search_help_text = "Its experiment’s name"
    fields = list_display
