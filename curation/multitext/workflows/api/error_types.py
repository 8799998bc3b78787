from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.workflows.actions.error_types import set_error_types
from multitext.workflows.error_types import MAX_ERROR_TYPES, error_types


class ErrorTypesSerializer(serializers.Serializer[None]):
    names = serializers.ListField(child=serializers.CharField(), max_length=MAX_ERROR_TYPES)


class ErrorTypesView(OrganizationView):
    @extend_schema(responses=ErrorTypesSerializer)
    def get(self, request: Request) -> Response:
        """The error types that a correction can carry."""
        return Response({"names": error_types()})

    @extend_schema(request=ErrorTypesSerializer, responses=ErrorTypesSerializer)
    def put(self, request: Request) -> Response:
        """Replace the list. Revisions keep the names that they were given."""
        set_error_types(self.member, **read(ErrorTypesSerializer, request.data))
        return self.get(request)
