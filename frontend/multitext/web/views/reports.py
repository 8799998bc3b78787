from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.reports import queries as reports
from multitext.reports.dashboard import dashboard
from multitext.web import charts
from multitext.web.views.shortcuts import coordinators, page_of
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named, projects

MONTHS_PER_PAGE = 6

Sheet = list[tuple[str, str, Counter[str]]]
"""A month's rows: a project, a username, and the segments of each kind."""


@require_safe
@member_required()
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    """Coordinators see the projects and everyone's work. Translators see their own work."""
    sees_all = member.has_role(Role.COORDINATOR)
    shown = list(projects()) if sees_all else []
    statuses = reports.status(shown) if shown else []
    cards = [(p, each, charts.round_bars(each)) for p, each in zip(shown, statuses, strict=True)]
    work = reports.work(member.organization, member=None if sees_all else member)
    names = dict(Project.objects.values_list("slug", "name"))
    context = {
        "member": member,
        "sees_all": sees_all,
        "projects": [card for card in cards if not card[0].is_archived],
        "archived": [project for project in shown if project.is_archived],
        "page": page_of(request, _by_month(work, names), MONTHS_PER_PAGE),
    }
    return render(request, "web/reports/overview.html", context)


@require_safe
@coordinators
def project_dashboard(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    found = project_named(project)
    board = dashboard(found)
    context = {
        "member": member,
        "project": found,
        "board": board,
        "status": board.status,
        "rounds": charts.round_bars(board.status),
        "daily": charts.daily(board.pace),
        "burndown": charts.burndown(board.pace),
    }
    return render(request, "web/reports/dashboard.html", context)


def _by_month(work: Iterable[reports.Work], names: Mapping[str, str]) -> list[tuple[date, Sheet]]:
    """The latest month first."""
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for each in work:
        counts[each.month, each.project, each.username][each.kind] = each.segments
    months: dict[date, Sheet] = defaultdict(list)
    for (month, project, username), kinds in counts.items():
        months[date.fromisoformat(f"{month}-01")].append((names[project], username, kinds))
    return sorted(months.items(), reverse=True)
