from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from multitext.corpus.plots.geometry import columns
from multitext.organizations.models import Member
from multitext.reports.actions import request_analysis
from multitext.reports.analysis import last_analysis
from multitext.web.views.jobs import follow
from multitext.web.views.shortcuts import coordinators, form_page
from multitext.workflows.error_types import label_of
from multitext.workflows.queries import project_named


@form_page
@coordinators
def analysis(request: HttpRequest, member: Member, project: str) -> HttpResponse:
    """Shows the last analysis with its age. Making one reads every revision, so it is a job."""
    found = project_named(project)
    if request.method == "POST":
        return follow(member, request_analysis(member, found, page=request.path))
    last = last_analysis(found)
    context = {"member": member, "project": found, "last": last}
    context |= _presented(last.findings) if last.findings else {}
    return render(request, "web/reports/analysis.html", context)


def _presented(findings: dict[str, Any]) -> dict[str, Any]:
    changes = findings["changes"]
    width = 100 // len(changes["histogram"])
    bins = [(f"{n * width}–{(n + 1) * width}%", v) for n, v in enumerate(changes["histogram"])]
    scores = [(name.upper(), changes[name]) for name in ("bleu", "ter", "wer", "cer")]
    scores.insert(0, (_("Token divergence"), changes["token_divergence"]))
    errors = [(label_of(each["error_type"]), each["segments"]) for each in findings["error_types"]]
    return findings | {
        "scores": scores if changes["changed"] else [],
        "histogram": columns(bins),
        "rewrites": [("50%", changes["above_50"]), ("80%", changes["above_80"])],
        "error_types": errors,
    }
