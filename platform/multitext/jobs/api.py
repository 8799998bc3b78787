from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.jobs import queries
from multitext.jobs.downloads import download_of
from multitext.jobs.models import Job, JobState
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Role
from multitext.organizations.permissions import require_role

DOWNLOAD = {
    (200, "application/octet-stream"): OpenApiResponse(OpenApiTypes.BINARY, "The file to save.")
}


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = [
            "id",
            "name",
            "state",
            "attempts",
            "progress",
            "log",
            "result",
            "error",
            "filename",
            "created_at",
            "finished_at",
        ]


class JobFilterSerializer(serializers.Serializer[None]):
    state = serializers.ChoiceField(JobState.values, required=False)


class JobViewSet(OrganizationViewSet[Job]):
    required_role = Role.TRANSLATOR
    serializer_class = JobSerializer
    lookup_url_kwarg = "job"
    lookup_value_converter = "int"

    @extend_schema(parameters=[JobFilterSerializer])
    def list(self, request: Request) -> Response:
        """The organization's background work, oldest first. For coordinators."""
        require_role(self.member, Role.COORDINATOR)
        jobs = queries.jobs_seen_by(self.member)
        return self.show_page(jobs.filter(**self.filters(JobFilterSerializer)))

    def retrieve(self, request: Request, job: int) -> Response:
        """One job. Ask again until it has a `finished_at`."""
        return self.show(queries.job_numbered(self.member, job))

    @extend_schema(responses=DOWNLOAD)
    @action(detail=True)
    def file(self, request: Request, job: int) -> FileResponse:
        """Download the file that a job made. It is kept for seven days."""
        return download_of(queries.job_numbered(self.member, job))
