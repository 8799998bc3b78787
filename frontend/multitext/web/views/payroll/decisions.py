from functools import partial

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from multitext.organizations.models import Member
from multitext.payroll import queries
from multitext.payroll.actions.decisions import decide_batch, decide_late_work
from multitext.web.views.payroll.verdicts import take_verdict
from multitext.web.views.shortcuts import coordinators, form_page, page_of


@form_page
@coordinators
def late(request: HttpRequest, member: Member) -> HttpResponse:
    """The undecided first."""
    if request.method == "POST":
        take_verdict(request, queries.late_work(), partial(decide_late_work, member))
        return redirect(request.get_full_path())
    rows = queries.late_work().order_by(F("is_paid").asc(nulls_first=True), "-pk")
    page = page_of(request, rows)
    return render(request, "web/payroll/late.html", {"member": member, "page": page})


@require_safe
@coordinators
def batches(request: HttpRequest, member: Member) -> HttpResponse:
    rows = queries.batches().order_by("-pk")
    page = page_of(request, rows)
    return render(request, "web/payroll/batches.html", {"member": member, "page": page})


@form_page
@coordinators
def batch(request: HttpRequest, member: Member, pay_batch: int) -> HttpResponse:
    event = queries.numbered(queries.batches(), pay_batch)
    if request.method == "POST":
        team = Member.objects.select_related("user")
        take_verdict(request, team, partial(decide_batch, member, event))
        return redirect(request.path)
    context = {"member": member, "event": event, "shares": queries.shares_in(event)}
    return render(request, "web/payroll/batch.html", context)
