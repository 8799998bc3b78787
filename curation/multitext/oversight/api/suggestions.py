from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.oversight.actions.suggestions import accept_suggestion, dismiss_suggestion
from multitext.oversight.api.shapes import SeenSerializer
from multitext.oversight.queries.remarks import suggestion_numbered, suggestions_in
from multitext.workflows.api.texts import FIELDS, TextFilterSerializer
from multitext.workflows.models import Suggestion
from multitext.workflows.queries import project_named


class SuggestionSerializer(serializers.ModelSerializer[Suggestion]):
    segment = serializers.CharField(source="assignment.segment.key")
    round = serializers.IntegerField(source="assignment.round")
    author = serializers.CharField(source="author.user.username")

    class Meta:
        model = Suggestion
        fields = [*FIELDS, "settled_at", "is_accepted"]


class SuggestionViewSet(OrganizationViewSet[Suggestion]):
    serializer_class = SuggestionSerializer
    lookup_url_kwarg = "suggestion"
    lookup_value_converter = "int"

    @extend_schema(parameters=[TextFilterSerializer])
    def list(self, request: Request, project: str) -> Response:
        """The texts that came too late for their round, and were kept."""
        found = suggestions_in(project_named(project))
        filters = self.filters(TextFilterSerializer)
        if "segment" in filters:
            filters["assignment__segment__key"] = filters.pop("segment")
        return self.show_page(found.filter(**filters))

    @extend_schema(request=SeenSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, project: str, suggestion: int) -> Response:
        """Make it the segment's text."""
        found = suggestion_numbered(project_named(project), suggestion)
        accept_suggestion(self.member, found, **read(SeenSerializer, request.data))
        return self.show(found)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, project: str, suggestion: int) -> Response:
        """Set it aside. It stays in the segment's history."""
        found = suggestion_numbered(project_named(project), suggestion)
        dismiss_suggestion(self.member, found)
        return self.show(found)
