"""Scans are made and applied on a project's pages, so none of this can be edited."""

from django.contrib import admin

from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION
from multitext.oversight.models import Fault, Proposal, Scan


@admin.register(Scan)
class ScanAdmin(BaseAdmin[Scan]):
    joins = ["organization", "project"]
    list_display = ["__str__", "organization", link_to("project"), "state", "created_at"]
    list_filter = [BY_ORGANIZATION, "kind", "state"]
    search_fields = ["=project__slug"]
    search_help_text = "A project's slug"
    fields = ["organization", "project", "kind", "options", "state", "counts", "job", "event"]


@admin.register(Fault)
class FaultAdmin(BaseAdmin[Fault]):
    joins = ["scan", "revision"]
    list_display = ["name", link_to("scan"), link_to("revision")]
    list_filter = [BY_ORGANIZATION, "name"]
    search_fields = ["=scan__project__slug"]
    search_help_text = "A project's slug"
    fields = ["organization", "scan", "revision", "name", "findings"]


@admin.register(Proposal)
class ProposalAdmin(BaseAdmin[Proposal]):
    joins = ["scan", "revision"]
    list_display = ["__str__", link_to("scan"), link_to("revision"), "status"]
    list_filter = [BY_ORGANIZATION, "status"]
    search_fields = ["=scan__project__slug"]
    search_help_text = "A project's slug"
    fields = ["organization", "scan", "revision", "text", "history", "is_final", "status"]
