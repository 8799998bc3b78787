from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Role
from multitext.organizations.permissions import require_role
from multitext.outside import actions, queries
from multitext.outside.models import Grant


class EndpointSerializer(serializers.ModelSerializer[Grant]):
    name = serializers.CharField(source="endpoint.name", read_only=True)
    host = serializers.CharField(source="endpoint.host", read_only=True)
    model = serializers.CharField(source="endpoint.model", read_only=True)
    is_on = serializers.BooleanField(help_text="Whether the organization's text may go there.")

    class Meta:
        model = Grant
        fields = ["name", "host", "model", "is_on", "budget", "requests"]
        read_only_fields = ["budget", "requests"]


@extend_schema(tags=["experiments"])
class EndpointViewSet(OrganizationViewSet[Grant]):
    serializer_class = EndpointSerializer
    lookup_url_kwarg = "endpoint"
    lookup_value_converter = "slug"

    def list(self, request: Request) -> Response:
        """The outside LLMs that the site's operator offers to this organization."""
        return self.show_page(queries.grants())

    def retrieve(self, request: Request, endpoint: str) -> Response:
        """One of them, with its switch and what is spent of its budget."""
        return self.show(queries.grant_named(endpoint))

    def update(self, request: Request, endpoint: str) -> Response:
        """As an owner, allow text to be sent there, or stop that, also in running jobs."""
        require_role(self.member, Role.OWNER)
        grant = queries.grant_named(endpoint)
        actions.turn(self.member, grant, **read(EndpointSerializer, request.data))
        return self.show(grant)
