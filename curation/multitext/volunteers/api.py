from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.errors import NotFoundError
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.models import Role
from multitext.volunteers.actions import close_to_volunteers, open_to_volunteers
from multitext.volunteers.models import JoinLink
from multitext.volunteers.queries import link_of
from multitext.workflows.queries import project_named


class JoinLinkSerializer(serializers.ModelSerializer[JoinLink]):
    url = serializers.URLField(read_only=True)

    class Meta:
        model = JoinLink
        fields = ["url", "verifier_level"]


@extend_schema(tags=["members"])
class JoinLinkView(OrganizationView):
    required_role = Role.OWNER
    serializer_class = JoinLinkSerializer

    def get(self, request: Request, project: str) -> Response:
        """The link through which volunteers join a project, if it has one."""
        if link := link_of(project_named(project)):
            return Response(JoinLinkSerializer(link).data)
        raise NotFoundError(f"{project} is not open to volunteers.")

    def put(self, request: Request, project: str) -> Response:
        """Open a project to volunteers. If it is open already, its link stays the same."""
        found = project_named(project)
        link = open_to_volunteers(self.member, found, **read(JoinLinkSerializer, request.data))
        return Response(JoinLinkSerializer(link).data)

    def delete(self, request: Request, project: str) -> Response:
        """Revoke the link for good. Those who have joined stay."""
        close_to_volunteers(self.member, project_named(project))
        return Response(status=status.HTTP_204_NO_CONTENT)
