from typing import Any, cast

from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.jobs.api import DOWNLOAD, JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Role
from multitext.releases import queries
from multitext.releases.actions import choose_credit, start_release
from multitext.releases.models import Release
from multitext.releases.planning import Choices
from multitext.releases.questions import QUESTIONS
from multitext.workflows.queries import project_named


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    licence = serializers.CharField(required=False, help_text="An SPDX id.")
    source_licence = serializers.CharField(required=False, help_text="An SPDX id, or `own`.")
    sources = serializers.ListField(child=serializers.CharField(), required=False)
    answers = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text=f"To the card's questions: {', '.join(QUESTIONS)}.",
    )
    is_draft = serializers.BooleanField(
        write_only=True, default=False, help_text="Only make the zip, as the job's file."
    )

    class Meta:
        model = Release
        fields = [
            *("name", "licence", "source_licence", "sources", "answers", "is_draft"),
            *("segments", "finished", "size", "sha256", "card", "created_at"),
        ]


class CreditSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True, help_text="Empty for no name.")
    has_chosen = serializers.BooleanField(read_only=True)


class ReleaseViewSet(OrganizationViewSet[Release]):
    serializer_class = ReleaseSerializer

    def list(self, request: Request, project: str) -> Response:
        """A project's releases."""
        return self.show_page(queries.releases_of(project_named(project)))

    @extend_schema(responses={status.HTTP_202_ACCEPTED: JobSerializer})
    def create(self, request: Request, project: str) -> Response:
        """Start a job that makes a release. What is left out is as in the previous one."""
        found, asked = project_named(project), read(ReleaseSerializer, request.data)
        name, is_draft = asked.pop("name"), asked.pop("is_draft")
        job = start_release(self.member, found, name, cast(Choices, asked), is_draft=is_draft)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)

    def retrieve(self, request: Request, project: str, release: str) -> Response:
        """One release, with its dataset card."""
        return self.show(queries.release_named(project_named(project), release))

    @extend_schema(responses=DOWNLOAD)
    def file(self, request: Request, project: str, release: str) -> FileResponse:
        """Download a release's zip."""
        return queries.download_of(queries.release_named(project_named(project), release))


class CreditView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(responses=CreditSerializer)
    def get(self, request: Request) -> Response:
        """How releases name you. Until you choose, they do not."""
        credit = queries.credit_of(self.member)
        return Response({"name": credit.name if credit else "", "has_chosen": bool(credit)})

    @extend_schema(request=CreditSerializer, responses=CreditSerializer)
    def put(self, request: Request) -> Response:
        """Choose how later releases name you."""
        choose_credit(self.member, **read(CreditSerializer, request.data))
        return self.get(request)
