from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.errors import NotFoundError
from multitext.jobs.api import JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.spotchecks import actions, queries
from multitext.spotchecks.models import Misfit, Ranking
from multitext.workflows.queries import project_named


class RankingSerializer(serializers.ModelSerializer[Ranking]):
    class Meta:
        model = Ranking
        fields = ["source", "model", "segments", "made_at"]


class RankingStartSerializer(serializers.Serializer[None]):
    model = serializers.SlugField(default="", allow_blank=True, help_text="An experiment.")
    source = serializers.CharField(default="", allow_blank=True, max_length=64)  # type: ignore[assignment]


class MisfitSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="misfit.pk")
    rank = serializers.IntegerField(source="misfit.rank")
    segment = serializers.CharField(source="misfit.segment.key")
    position = serializers.IntegerField(source="misfit.segment.position")
    score = serializers.FloatField(source="misfit.score")
    source = serializers.CharField(source="misfit.source")  # type: ignore[assignment]
    text = serializers.CharField(source="misfit.text", help_text="As it was ranked.")
    text_now = serializers.CharField(source="standing.text")
    has_changed = serializers.BooleanField(help_text="Either text has, or it was reopened.")
    checked_at = serializers.DateTimeField(source="misfit.checked_at", allow_null=True)


class MisfitFilterSerializer(serializers.Serializer[None]):
    checked = serializers.BooleanField(default=None, allow_null=True)


class MisfitChangeSerializer(serializers.Serializer[None]):
    is_checked = serializers.BooleanField()


class RankingView(OrganizationView):
    @extend_schema(responses=RankingSerializer)
    def get(self, request: Request, project: str) -> Response:
        """How the project's list for spot checks was made."""
        if ranking := queries.ranking_of(project_named(project)):
            return Response(RankingSerializer(ranking).data)
        raise NotFoundError(f"{project} has no list for spot checks yet.")

    @extend_schema(request=RankingStartSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Rank the finished segments, as a job. Without a model, it learns from the project."""
        found, asked = project_named(project), read(RankingStartSerializer, request.data)
        return Response(JobSerializer(actions.start_ranking(self.member, found, **asked)).data, 202)


class MisfitViewSet(OrganizationViewSet[Misfit]):
    serializer_class = MisfitSerializer
    lookup_url_kwarg = "misfit"
    lookup_value_converter = "int"

    @extend_schema(parameters=[MisfitFilterSerializer])
    def list(self, request: Request, project: str) -> Response:
        """The finished segments that fit worst, worst first."""
        found = project_named(project)
        misfits = queries.misfits_of(found, **self.filters(MisfitFilterSerializer))
        suspects = queries.suspects_of(found, self.paginate_queryset(misfits) or [])
        return self.get_paginated_response(self.get_serializer(suspects, many=True).data)

    @extend_schema(request=MisfitChangeSerializer)
    def partial_update(self, request: Request, project: str, misfit: int) -> Response:
        """Tick one off, or take the tick back."""
        found = project_named(project)
        entry = queries.misfit_numbered(found, misfit)
        actions.mark_checked(
            self.member, found, entry, **read(MisfitChangeSerializer, request.data)
        )
        return Response(self.get_serializer(*queries.suspects_of(found, [entry])).data)
