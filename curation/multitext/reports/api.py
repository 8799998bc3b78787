"""The reports, whole and in the shapes that the command line prints with `--json`."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.models import Role
from multitext.reports import queries
from multitext.workflows.queries import project_named, projects
from multitext.workflows.sync.messages import Kind


class RoundStatusSerializer(serializers.Serializer[object]):
    round = serializers.IntegerField(help_text="0 is the translation.")
    waiting = serializers.IntegerField()
    leased = serializers.IntegerField()
    submitted = serializers.IntegerField()


class ProjectStatusSerializer(serializers.Serializer[object]):
    project = serializers.CharField()
    target = serializers.CharField()
    segments = serializers.IntegerField()
    finished = serializers.IntegerField()
    without_source = serializers.IntegerField()
    stuck = serializers.IntegerField(help_text="Waiting, and nobody on the team may take them.")
    rounds = RoundStatusSerializer(many=True)


class RoundEditsSerializer(serializers.Serializer[object]):
    round = serializers.IntegerField()
    compared = serializers.IntegerField()
    edited = serializers.IntegerField()
    mean_distance = serializers.FloatField(help_text="Levenshtein's, over the edited segments.")
    standard_error = serializers.FloatField()


class EditsSerializer(serializers.Serializer[object]):
    segments = serializers.IntegerField()
    rounds = RoundEditsSerializer(many=True)


class WorkSerializer(serializers.Serializer[object]):
    month = serializers.CharField()
    project = serializers.CharField()
    username = serializers.CharField()
    kind = serializers.ChoiceField(list(Kind))
    segments = serializers.IntegerField()


class StatusFilterSerializer(serializers.Serializer[None]):
    project = NameField(project_named, required=False, help_text="A project's slug.")


class WorkFilterSerializer(serializers.Serializer[None]):
    month = serializers.CharField(required=False, help_text="Such as `2027-01`.")


class StatusView(OrganizationView):
    @extend_schema(
        parameters=[StatusFilterSerializer], responses=ProjectStatusSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """How many segments wait, are leased and were submitted, by project and round."""
        project = read(StatusFilterSerializer, request.query_params).get("project")
        statuses = queries.status([project] if project else list(projects()))
        return Response(ProjectStatusSerializer(statuses, many=True).data)


class EditsView(OrganizationView):
    @extend_schema(responses=EditsSerializer)
    def get(self, request: Request, project: str) -> Response:
        """How many segments each review round changed, and by how many characters."""
        return Response(EditsSerializer(queries.edits(project_named(project))).data)


class WorkView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(parameters=[WorkFilterSerializer], responses=WorkSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Translations and reviews by month, project and member. A translator gets their own."""
        only = None if self.member.has_role(Role.COORDINATOR) else self.member
        filters = read(WorkFilterSerializer, request.query_params)
        rows = queries.work(self.member.organization, member=only, **filters)
        return Response(WorkSerializer(rows, many=True).data)
