from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.archives.actions import start_archive
from multitext.jobs.api import JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.models import Role


@extend_schema(tags=["organizations"])
class ArchiveView(OrganizationView):
    required_role = Role.OWNER

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Start a job that writes all of the organization's data into a zip file. For owners."""
        return Response(JobSerializer(start_archive(self.member)).data, status.HTTP_202_ACCEPTED)
