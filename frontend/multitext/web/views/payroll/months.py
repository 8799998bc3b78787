from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations.models import Member
from multitext.payroll import exports, queries
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions.closing import close_month, mark_paid
from multitext.payroll.months import parse_month
from multitext.web.forms.payroll import PayExportForm
from multitext.web.views.payroll.verdicts import take_verdict
from multitext.web.views.shortcuts import coordinators, form_page, telling_refusals


@require_safe
@coordinators
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    accounts = Accounts()
    months = sorted({accounts.calendar.current, *accounts.months()}, reverse=True)
    context = {
        "member": member,
        "accounts": accounts,
        "months": [accounts.month(each) for each in months],
        **_undecided(),
        "export": PayExportForm(),
    }
    return render(request, "web/payroll/overview.html", context)


@require_safe
@coordinators
def month_page(request: HttpRequest, member: Member, month: str) -> HttpResponse:
    accounts = Accounts()
    shown = accounts.month(parse_month(month))
    listed = {payslip.member for payslip in shown.payslips}
    context = {
        "member": member,
        "shown": shown,
        "has_begun": accounts.calendar.has_begun(shown.month),
        "others": [each for each in accounts.members if each not in listed],
        "export": PayExportForm(),
    }
    return render(request, "web/payroll/month.html", context)


@form_page
@coordinators
def close(request: HttpRequest, member: Member, month: str) -> HttpResponse:
    day = parse_month(month)
    if request.method == "POST":
        with telling_refusals(request):
            close_month(member, day)
            messages.success(request, _("This month is closed."))
        return redirect("web:pay_month", member.organization.slug, month)
    accounts = Accounts()
    context = {
        "member": member,
        "shown": accounts.month(day),
        "is_current": day == accounts.calendar.current,
        **_undecided(),
    }
    return render(request, "web/payroll/close.html", context)


@require_POST
@coordinators
def paid(request: HttpRequest, member: Member, month: str) -> HttpResponse:
    take_verdict(request, queries.statements_of(parse_month(month)), partial(mark_paid, member))
    return redirect("web:pay_month", member.organization.slug, month)


@require_safe
@coordinators
def export(request: HttpRequest, member: Member) -> HttpResponseBase:
    form, month = PayExportForm(request.GET), request.GET.get("month")
    if form.is_valid():
        with telling_refusals(request):
            day = parse_month(month) if month else None
            return exports.download(**form.cleaned_data, month=day)
    return redirect("web:payroll", member.organization.slug)


def _undecided() -> dict[str, int]:
    return {
        "late": queries.undecided_late_work().count(),
        "undos": queries.undecided_undos().count(),
    }
