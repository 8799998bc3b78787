from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from multitext.organizations.models import Member
from multitext.organizations.refusals import refusals_shown_in
from multitext.web.forms.error_types import ErrorTypesForm
from multitext.web.views.shortcuts import coordinators, form_page
from multitext.workflows.actions.error_types import set_error_types
from multitext.workflows.error_types import DEFAULTS, error_types, label_of


@form_page
@coordinators
def edit(request: HttpRequest, member: Member) -> HttpResponse:
    initial = {"names": "\n".join(map(label_of, error_types()))}
    form = ErrorTypesForm(request.POST or None, initial=initial)
    if form.is_valid():
        names = DEFAULTS if "reset" in request.POST else form.cleaned_data["names"]
        with refusals_shown_in(form):
            set_error_types(member, names)
            messages.success(request, _("Saved."))
            return redirect(request.path)
    return render(request, "web/error_types.html", {"member": member, "form": form})
