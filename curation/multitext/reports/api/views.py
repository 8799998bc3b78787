from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.models import Role
from multitext.reports import queries
from multitext.reports.api.serializers import (
    DashboardSerializer,
    ProjectStatusSerializer,
    WorkSerializer,
)
from multitext.reports.dashboard import dashboard
from multitext.workflows.queries import project_named, projects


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


class DashboardView(OrganizationView):
    @extend_schema(responses=DashboardSerializer)
    def get(self, request: Request, project: str) -> Response:
        """A project's status, its pace and expected finish, and who holds what."""
        return Response(DashboardSerializer(dashboard(project_named(project))).data)


class WorkView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(parameters=[WorkFilterSerializer], responses=WorkSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Translations and reviews by month, project and member. A translator gets their own."""
        only = None if self.member.has_role(Role.COORDINATOR) else self.member
        filters = read(WorkFilterSerializer, request.query_params)
        rows = queries.work(self.member.organization, member=only, **filters)
        return Response(WorkSerializer(rows, many=True).data)
