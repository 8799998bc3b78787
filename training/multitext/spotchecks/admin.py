"""Lists for spot checks, to look at. Coordinators make them on a project's page."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.spotchecks.models import Misfit, Ranking


@admin.register(Ranking)
class RankingAdmin(BaseAdmin[Ranking]):
    joins = ["organization", "project"]
    list_display = ["id", link_to("project"), "model", "segments", "organization", "made_at"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["project__slug"]
    fields = ["organization", "project", "source", "model", "segments", "made_at"]


@admin.register(Misfit)
class MisfitAdmin(BaseAdmin[Misfit]):
    joins = ["organization"]
    list_display = ["id", "ranking_id", "rank", "score", "organization", "checked_at"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["ranking__project__slug"]
    fields = [
        *("organization", "ranking", "segment", "rank", "score", "source", "text"),
        *("checked_by", "checked_at"),
    ]
