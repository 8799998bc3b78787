from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from multitext.organizations.models import Member
from multitext.oversight.queries.audit import events
from multitext.web.forms.audit import AuditForm
from multitext.web.views.shortcuts import coordinators, page_of


@require_safe
@coordinators
def log(request: HttpRequest, member: Member) -> HttpResponse:
    form = AuditForm(request.GET)
    found = events(**form.cleaned_data) if form.is_valid() else events().none()
    page = page_of(request, found)
    return render(request, "web/audit.html", {"member": member, "form": form, "page": page})
