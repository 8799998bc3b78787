from typing import Any

from rest_framework import exceptions, pagination
from rest_framework.request import Request

PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000


class Pagination(pagination.CursorPagination):
    """Oldest first. A late page costs what the first one does, and new rows shift none."""

    ordering = "pk"
    page_size = PAGE_SIZE
    max_page_size = MAX_PAGE_SIZE
    page_size_query_param = "page_size"
    page_size_query_description = f"{PAGE_SIZE} by default, and at most {MAX_PAGE_SIZE:,}."

    def decode_cursor(self, request: Request) -> Any:
        try:
            cursor = super().decode_cursor(request)
            if cursor and cursor.position is not None:
                int(cursor.position)
        except (exceptions.NotFound, ValueError) as error:
            message = "This is not a cursor. Follow the `next` link of a page."
            raise exceptions.ValidationError({"cursor": [message]}) from error
        return cursor
