"""What most views do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

from multitext.errors import NotFoundError, RefusalError
from multitext.organizations.access import member_required
from multitext.organizations.models import Role

PAGE_SIZE = 50

form_page = require_http_methods(["GET", "HEAD", "POST"])
coordinators = member_required(Role.COORDINATOR)


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """For a button that has no form to show a refusal in."""
    try:
        yield
    except NotFoundError:
        raise
    except RefusalError as refusal:
        messages.error(request, str(refusal))


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. An empty POST counts too, so that the form says what is missing."""
    return request.POST if request.method == "POST" else None


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
