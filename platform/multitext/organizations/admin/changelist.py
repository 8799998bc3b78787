"""A list whose cost follows the page, not the table."""

from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db import DataError
from django.http import HttpRequest

LOOKAHEAD = 500


class BoundedChangeList(ChangeList):
    """Reads the ids of the next few pages instead of counting, then joins one page's rows.

    So a search runs once, and the query that finds the rows has no join to mislead the planner.
    """

    def get_results(self, request: HttpRequest) -> None:
        start = (self.page_num - 1) * self.list_per_page
        if not 0 <= start < 2**31:
            raise IncorrectLookupParameters
        try:
            ids = list(self.queryset.values_list("pk", flat=True)[start : start + LOOKAHEAD + 1])
        except (DataError, OverflowError) as error:  # a value that the database cannot hold
            raise IncorrectLookupParameters from error
        if start and not ids:
            raise IncorrectLookupParameters

        page = self.root_queryset.filter(pk__in=ids[: self.list_per_page])
        self.result_list = page.order_by(*self.queryset.query.order_by)
        self.has_more = len(ids) > LOOKAHEAD
        self.result_count = start + min(len(ids), LOOKAHEAD)
        self.paginator = Paginator(range(self.result_count), self.list_per_page)
        self.multi_page = self.result_count > self.list_per_page
        self.show_admin_actions = True
        self.show_all = self.can_show_all = self.show_full_result_count = False
        self.full_result_count = None
