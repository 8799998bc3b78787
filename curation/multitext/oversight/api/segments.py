from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.models import Segment
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.pagination import Pagination
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.oversight.actions import segments as actions
from multitext.oversight.api import shapes
from multitext.oversight.api.shapes import EntrySerializer, SeenSerializer, StandingSerializer
from multitext.oversight.phrases import MAX_PHRASE
from multitext.oversight.queries.segments import (
    Drafted,
    State,
    find_segments,
    segment_at,
    standings_of,
)
from multitext.oversight.queries.story import story_of
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named


class SegmentFilterSerializer(serializers.Serializer[None]):
    q = serializers.CharField(
        required=False, max_length=MAX_PHRASE, help_text="An id, or a part of either text."
    )
    language = serializers.CharField(required=False, help_text="The source to show and search.")
    state = serializers.ChoiceField(State.values, required=False)
    round = shapes.number(required=False, help_text="The open round.")
    member = NameField(member_named, required=False, help_text="Who worked on it or holds it.")
    flagged = serializers.BooleanField(required=False)
    suggested = serializers.BooleanField(required=False, help_text="With a kept suggestion.")
    draft = serializers.ChoiceField(Drafted.values, required=False, help_text="A model's.")
    event = shapes.number(required=False, help_text="Changed by this entry of the audit log.")


class EditSerializer(SeenSerializer):
    text = serializers.CharField()


class ReopenSerializer(SeenSerializer):
    round = shapes.number(required=False, help_text="By default, the latest.")


class ReassignSerializer(SeenSerializer):
    member = NameField(member_named, help_text="A username.")


class ByPosition(Pagination):
    ordering = "position"


class ProjectSegmentViewSet(OrganizationViewSet[Any]):
    serializer_class = StandingSerializer
    pagination_class = ByPosition
    lookup_url_kwarg = "position"
    lookup_value_converter = "int"

    @extend_schema(parameters=[SegmentFilterSerializer])
    def list(self, request: Request, project: str) -> Response:
        """A project's segments, each with one source, its latest text and its state."""
        found, filters = project_named(project), self.filters(SegmentFilterSerializer)
        source = one_source(source_columns(found, self.member), filters.pop("language", ""))
        page = self.paginate_queryset(find_segments(found, source, **filters)) or []
        standings = standings_of(found, page, source)
        return self.get_paginated_response(self.get_serializer(standings, many=True).data)

    def retrieve(self, request: Request, project: str, position: int) -> Response:
        """One segment, with all its sources."""
        found = project_named(project)
        return self._show(found, segment_at(found, position))

    @extend_schema(responses=EntrySerializer(many=True))
    @action(detail=True, pagination_class=None)
    def history(self, request: Request, project: str, position: int) -> Response:
        """Its revisions, comments, flags, ended leases and kept suggestions, oldest first."""
        found = project_named(project)
        story = story_of(found, segment_at(found, position))
        return Response([EntrySerializer(entry).data for entry in story])

    @extend_schema(request=EditSerializer)
    @action(detail=True, methods=["post"])
    def edit(self, request: Request, project: str, position: int) -> Response:
        """Change the text, and leave the rounds as they are."""
        return self._change(actions.edit_segment, EditSerializer, project, position)

    @extend_schema(request=ReopenSerializer)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, project: str, position: int) -> Response:
        """Go back to a round. The text stays, and its earlier authors may take it again."""
        return self._change(actions.reopen_segment, ReopenSerializer, project, position)

    @extend_schema(request=ReassignSerializer)
    @action(detail=True, methods=["post"])
    def reassign(self, request: Request, project: str, position: int) -> Response:
        """Lease the open round to a member who may take it."""
        return self._change(actions.reassign_segment, ReassignSerializer, project, position)

    @extend_schema(request=SeenSerializer)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, project: str, position: int) -> Response:
        """Finish the segment with the text that it has."""
        return self._change(actions.close_segment, SeenSerializer, project, position)

    def _change(
        self,
        change: Callable[..., None],
        inputs: type[serializers.Serializer[Any]],
        slug: str,
        position: int,
    ) -> Response:
        project = project_named(slug)
        segment = segment_at(project, position)
        change(self.member, project, segment, **read(inputs, self.request.data))
        return self._show(project, segment)

    def _show(self, project: Project, segment: Segment) -> Response:
        [standing] = standings_of(project, [segment], source_columns(project, self.member))
        return Response(self.get_serializer(standing).data)
