from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from multitext.organizations.access import member_required
from multitext.organizations.models import Member, Role
from multitext.oversight.queries.audit import events
from multitext.web.forms.audit import AuditForm

PAGE_SIZE = 50


@require_safe
@member_required(Role.COORDINATOR)
def log(request: HttpRequest, member: Member) -> HttpResponse:
    form = AuditForm(request.GET)
    found = events(**form.cleaned_data) if form.is_valid() else events().none()
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "web/audit.html", {"member": member, "form": form, "page": page})
