from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import NameField
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Event
from multitext.organizations.queries import member_named
from multitext.oversight.queries.audit import events
from multitext.workflows.queries import project_named


class EventSerializer(serializers.ModelSerializer[Event]):
    member = serializers.CharField(source="actor", allow_null=True, help_text="Null: the operator.")
    message = serializers.CharField(source="*")
    undoable_in = serializers.CharField(
        allow_null=True, help_text="The project in which it added revisions that can be undone."
    )

    class Meta:
        model = Event
        fields = ["id", "created_at", "member", "action", "message", "details", "undoable_in"]


class EventFilterSerializer(serializers.Serializer[None]):
    member = NameField(member_named, required=False, help_text="The username of who did it.")
    action = serializers.CharField(required=False, help_text="Such as `segment.reopen`.")
    project = NameField(project_named, required=False)


class AuditViewSet(OrganizationViewSet[Event]):
    serializer_class = EventSerializer

    @extend_schema(parameters=[EventFilterSerializer])
    def list(self, request: Request) -> Response:
        """The audit log, oldest first."""
        return self.show_page(events(**self.filters(EventFilterSerializer)))
