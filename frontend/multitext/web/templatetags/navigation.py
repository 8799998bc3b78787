"""The menus of an organization and of a project."""

from collections.abc import Mapping
from typing import NamedTuple

from django.template import Context, Library
from django.urls import reverse
from django.utils.translation import gettext as _

from multitext.organizations.models import Role
from multitext.workflows.models import Project

register = Library()


class Link(NamedTuple):
    url: str
    label: str


@register.inclusion_tag("web/links.html", takes_context=True)
def organization_links(context: Context) -> dict[str, object]:
    pages = {"workspace:workspace": _("Workspace")}
    if context["member"].has_role(Role.COORDINATOR):
        pages |= {
            "web:reports": _("Projects"),
            "web:datasets": _("Datasets"),
            "web:team": _("Team"),
            "web:payroll": _("Pay"),
            "web:experiments": _("Models"),
        }
    else:
        pages |= {"web:reports": _("Your work"), "web:earnings": _("Earnings")}
    return _menu(context, pages | {"web:glossary": _("Glossary"), "web:flags": _("Flags")})


@register.inclusion_tag("web/links.html", takes_context=True)
def management_links(context: Context) -> dict[str, object]:
    """The pages that are needed too seldom for the main menu."""
    pages = {}
    if context["member"].has_role(Role.COORDINATOR):
        pages = {
            "web:earnings": _("Earnings"),
            "web:conventions": _("Writing rules"),
            "web:error_types": _("Error types"),
            "web:audit": _("Audit log"),
        }
    if context["member"].has_role(Role.OWNER):
        pages["web:settings"] = _("Organization")
    own = {"web:credit": _("Your name in releases"), "web:tokens": _("API tokens")}
    return _menu(context, pages | own)


@register.inclusion_tag("web/links.html", takes_context=True)
def project_links(context: Context, project: Project) -> dict[str, object]:
    pages = {
        "web:project": _("Dashboard"),
        "web:segments": _("Segments"),
        "web:spot_checks": _("Spot checks"),
        "web:analysis": _("Analysis"),
        "web:drafts": _("Drafts"),
        "web:handover": _("Files"),
        "web:releases": _("Releases"),
        "web:project_settings": _("Settings"),
    }
    if context["member"].has_role(Role.OWNER):
        pages["web:volunteers"] = _("Volunteers")
    return _menu(context, pages, project.slug)


def _menu(context: Context, pages: Mapping[str, str], *arguments: str) -> dict[str, object]:
    """The current link is the longest that the page's address starts with."""
    org = context["member"].organization.slug
    links = [Link(reverse(name, args=[org, *arguments]), label) for name, label in pages.items()]
    path = context["request"].path
    if context.get("project") and not arguments:  # a project's pages lie under Projects
        path = reverse("web:reports", args=[org])
    above = [link for link in links if path.startswith(link.url)]
    return {"links": links, "current": max(above, key=lambda link: len(link.url), default=None)}
