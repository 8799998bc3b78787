"""What the pay pages do with a button that has no form to show a refusal in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from multitext.errors import NotFoundError, RefusalError
from multitext.web.forms.payroll import VerdictForm

form_page = require_http_methods(["GET", "HEAD", "POST"])


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except NotFoundError:
        raise
    except RefusalError as refusal:
        messages.error(request, str(refusal))


def take_verdict(request: HttpRequest, rows: QuerySet[Any], action: Callable[..., None]) -> None:
    """Call `action(ticked rows, is_paid=...)`."""
    form = VerdictForm(request.POST, rows=rows)
    if form.is_valid():
        with telling_refusals(request):
            action(list(form.cleaned_data["chosen"]), is_paid=form.cleaned_data["is_paid"])
            messages.success(request, _("Saved."))
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
