"""A project's revisions."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import NameField
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.workflows.models import Revision
from multitext.workflows.queries import project_named

FIELDS = ["id", "assignment", "segment", "round", "author", "text", "created_at"]


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    segment = serializers.CharField(source="segment.key")
    author = serializers.CharField(source="author.user.username", allow_null=True)

    class Meta:
        model = Revision
        fields = [*FIELDS, "is_amendment", "origin", "event", "is_final", "error_types"]
        read_only_fields = ["assignment", "event"]


class TextFilterSerializer(serializers.Serializer[None]):
    segment = serializers.CharField(required=False, help_text="A segment's id.")
    author = NameField(member_named, required=False, help_text="A username.")


class RevisionViewSet(OrganizationViewSet[Revision]):
    serializer_class = RevisionSerializer

    @extend_schema(parameters=[TextFilterSerializer])
    def list(self, request: Request, project: str) -> Response:
        """The texts accepted in a project, in the order in which they came."""
        found = project_named(project)
        filters = self.filters(TextFilterSerializer)
        if "segment" in filters:
            # Found first: given a join or a subquery, SQLite scans the project's revisions.
            filters["segment"] = found.dataset.segments.filter(key=filters["segment"]).first()
        revisions = found.revisions.select_related("segment", "author__user")
        return self.show_page(revisions.filter(**filters))
