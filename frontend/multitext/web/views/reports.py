from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from multitext.datasets.downloads import download
from multitext.formats.registry import FORMATS
from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.reports import queries as reports
from multitext.workflows.queries import project_named, projects
from multitext.workflows.versions import table_of

Sheet = list[tuple[str, str, Counter[str]]]
"""A month's rows: a project, a username, and the segments of each kind."""


@require_safe
@member_required()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    """Coordinators see the projects and everyone's work. Translators see their own work."""
    sees_all = member.has_role(Role.COORDINATOR)
    shown = list(projects()) if sees_all else []
    work = reports.work(member.organization, member=None if sees_all else member)
    context = {
        "member": member,
        "sees_all": sees_all,
        "projects": list(zip(shown, reports.status(shown), strict=True)),
        "formats": list(FORMATS),
        "months": _by_month(work),
    }
    return render(request, "web/reports.html", context)


@require_safe
@member_required(Role.COORDINATOR)
def project_report(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    """Edits have a page of their own, because measuring them reads every revision."""
    found = project_named(project)
    context = {
        "member": member,
        "project": found,
        "status": reports.status([found])[0],
        "edits": reports.edits(found),
        "formats": list(FORMATS),
    }
    return render(request, "web/project.html", context)


@require_safe
@member_required(Role.COORDINATOR)
def export(request: HttpRequest, member: Member, project: str, format: str) -> HttpResponseBase:
    if format not in FORMATS:
        raise Http404
    table = table_of(project_named(project), with_sources=not FORMATS[format].is_folder)
    return download(table, format, project)


def _by_month(work: Iterable[reports.Work]) -> list[tuple[date, Sheet]]:
    """The latest month first."""
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for each in work:
        counts[each.month, each.project, each.username][each.kind] = each.segments
    months: dict[date, Sheet] = defaultdict(list)
    for (month, project, username), kinds in counts.items():
        months[date.fromisoformat(f"{month}-01")].append((project, username, kinds))
    return sorted(months.items(), reverse=True)
