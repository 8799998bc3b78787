"""What members have typed: revisions, and the suggestions kept from late submissions."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import NameField
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.workflows.models import Revision, Suggestion
from multitext.workflows.queries import project_named

FIELDS = ["id", "assignment", "segment", "round", "author", "text", "created_at"]


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    segment = serializers.CharField(source="segment.key")
    author = serializers.CharField(source="author.user.username", allow_null=True)

    class Meta:
        model = Revision
        fields = [*FIELDS, "is_amendment"]
        read_only_fields = ["assignment"]


class SuggestionSerializer(serializers.ModelSerializer[Suggestion]):
    segment = serializers.CharField(source="assignment.segment.key")
    round = serializers.IntegerField(source="assignment.round")
    author = serializers.CharField(source="author.user.username")

    class Meta:
        model = Suggestion
        fields = FIELDS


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


class SuggestionViewSet(OrganizationViewSet[Suggestion]):
    serializer_class = SuggestionSerializer

    @extend_schema(parameters=[TextFilterSerializer])
    def list(self, request: Request, project: str) -> Response:
        """The texts that came too late for their round, and were kept."""
        found = Suggestion.objects.filter(assignment__project=project_named(project))
        filters = self.filters(TextFilterSerializer)
        if "segment" in filters:
            filters["assignment__segment__key"] = filters.pop("segment")
        suggestions = found.select_related("assignment__segment", "author__user")
        return self.show_page(suggestions.filter(**filters))
