from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


def page_of(request: HttpRequest, found: QuerySet[M], size: int = 50) -> Page[Any]:
    """Run a costly search once, for its ids. Counting and slicing would run it twice."""
    ids = list(found.values_list("pk", flat=True))
    page: Page[Any] = Paginator(ids, size).get_page(request.GET.get("page"))
    page.object_list = list(found.filter(pk__in=page.object_list))
    return page
