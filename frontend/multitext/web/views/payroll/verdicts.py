"""The buttons that say of the ticked rows that they are paid, or not."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from multitext.web.forms.payroll import VerdictForm
from multitext.web.views.shortcuts import telling_refusals


def take_verdict(request: HttpRequest, rows: QuerySet[Any], action: Callable[..., None]) -> None:
    """Call `action(ticked rows, is_paid=...)`."""
    form = VerdictForm(request.POST, rows=rows)
    if form.is_valid():
        with telling_refusals(request):
            action(list(form.cleaned_data["chosen"]), is_paid=form.cleaned_data["is_paid"])
            messages.success(request, _("Saved."))
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
