from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read

M = TypeVar("M", bound=Model)

PAGING = ("cursor", "page_size")


class OrganizationViewSet(OrganizationView, GenericViewSet[M]):
    """A kind of object in an organization, shown by `serializer_class`."""

    def filters(self, serializer_class: type[Serializer[Any]]) -> dict[str, Any]:
        query = self.request.query_params.copy()
        for name in PAGING:
            query.pop(name, None)
        return read(serializer_class, query)

    def show(self, found: M, status: int = 200) -> Response:
        return Response(self.get_serializer(found).data, status)

    def show_page(self, found: QuerySet[M]) -> Response:
        page = self.paginate_queryset(found)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
