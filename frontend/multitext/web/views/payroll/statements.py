from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member
from multitext.organizations.queries import member_named
from multitext.organizations.refusals import refusals_shown_in
from multitext.payroll import queries
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions.bonuses import add_bonus, delete_bonus
from multitext.payroll.months import parse_month
from multitext.web.forms.payroll import BonusForm
from multitext.web.views.shortcuts import coordinators, form_page, telling_refusals


@require_safe
@member_required()
def earnings(request: HttpRequest, member: Member) -> HttpResponse:
    accounts = Accounts(member)
    context = {
        "member": member,
        "accounts": accounts,
        "payslips": [accounts.payslip(month, member) for month in accounts.months()],
        "rates": queries.rates_for(member),
    }
    return render(request, "web/payroll/earnings.html", context)


@require_safe
@member_required()
def own(request: HttpRequest, member: Member, month: str) -> HttpResponse:
    return _show(request, member, member, month)


@form_page
@coordinators
def statement(request: HttpRequest, member: Member, month: str, username: str) -> HttpResponse:
    earner, day = member_named(username), parse_month(month)
    form = BonusForm(request.POST or None, initial={"currency": queries.usual_currency()})
    if form.is_valid():
        values = form.cleaned_data
        amount = values["amount"] * values["sign"]
        with refusals_shown_in(form):
            add_bonus(member, earner, amount, values["currency"], values["reason"], day)
            return redirect(request.path)
    return _show(request, member, earner, month, form)


@require_POST
@coordinators
def remove_bonus(request: HttpRequest, member: Member, bonus: int) -> HttpResponse:
    found = queries.numbered(queries.bonuses(), bonus)
    with telling_refusals(request):
        delete_bonus(member, found)
    return redirect("web:statement", member.organization.slug, f"{found.month:%Y-%m}", found.member)


def _show(
    request: HttpRequest, member: Member, earner: Member, month: str, form: BonusForm | None = None
) -> HttpResponse:
    accounts, day = Accounts(earner), parse_month(month)
    context = {
        "member": member,
        "shown": accounts.month(day),
        "payslip": accounts.payslip(day, earner),
        "form": form,
    }
    return render(request, "web/payroll/statement.html", context)
