"""Who works in a project, and on which of its segments."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.workflows import queries
from multitext.workflows.actions.teams import cancel_reservation, reserve, set_team
from multitext.workflows.models import Project, Reservation

MAX_NAMED = 1_000


class ProjectTeamSerializer(serializers.Serializer[None]):
    members = serializers.ListField(
        child=NameField(member_named),
        max_length=MAX_NAMED,
        help_text="Usernames. If none is named but volunteers, all other members work in it too.",
    )
    acknowledged = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="Who has acknowledged the guidelines as they now stand.",
    )


class ProjectTeamView(OrganizationView):
    @extend_schema(responses=ProjectTeamSerializer)
    def get(self, request: Request, project: str) -> Response:
        """A project's team."""
        return _show_team(queries.project_named(project))

    @extend_schema(request=ProjectTeamSerializer, responses=ProjectTeamSerializer)
    def put(self, request: Request, project: str) -> Response:
        """Replace a project's team. Those who leave it lose their leases."""
        found = queries.project_named(project)
        set_team(self.member, found, **read(ProjectTeamSerializer, request.data))
        return _show_team(found)


def _show_team(project: Project) -> Response:
    named = {"members": queries.team_of(project), "acknowledged": queries.acknowledged_by(project)}
    return Response({name: list(map(str, members)) for name, members in named.items()})


class ReservationSerializer(serializers.ModelSerializer[Reservation]):
    member = NameField(member_named, help_text="A username.")

    class Meta:
        model = Reservation
        fields = ["id", "member", "first_position", "last_position", "deadline"]


class ReservationViewSet(OrganizationViewSet[Reservation]):
    serializer_class = ReservationSerializer

    def list(self, request: Request, project: str) -> Response:
        """The reserved batches whose deadline has not passed."""
        found = queries.reservations(timezone.now()).filter(project=queries.project_named(project))
        return self.show_page(found.select_related("member__user"))

    def create(self, request: Request, project: str) -> Response:
        """Reserve a batch of segments for one member, until a deadline."""
        found = queries.project_named(project)
        batch = reserve(self.member, found, **read(ReservationSerializer, request.data))
        return self.show(batch, status.HTTP_201_CREATED)

    def destroy(self, request: Request, reservation: int) -> Response:
        """Open a reserved batch to everyone again."""
        cancel_reservation(self.member, queries.reservation_numbered(reservation))
        return Response(status=status.HTTP_204_NO_CONTENT)
