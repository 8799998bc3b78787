from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.api.exports import DOWNLOAD, ExportSerializer
from multitext.datasets.downloads import download
from multitext.datasets.queries import dataset_named
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.workflows.actions.projects import (
    FIXED_SETTINGS,
    SETTINGS,
    change_project,
    create_project,
    delete_project,
)
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named, projects
from multitext.workflows.versions import table_of

FIXED = ["slug", "dataset", "target", "workflow", *FIXED_SETTINGS]


class NewProjectSerializer(serializers.ModelSerializer[Project]):
    dataset = NameField(dataset_named, help_text="A dataset's slug.")

    class Meta:
        model = Project
        fields = [*FIXED, *SETTINGS]
        extra_kwargs = {"name": {"required": False}}


class ProjectSerializer(serializers.ModelSerializer[Project]):
    dataset = serializers.CharField(source="dataset.slug", read_only=True)

    class Meta(NewProjectSerializer.Meta):
        fields = [*FIXED, *SETTINGS, "created_at"]
        read_only_fields = FIXED


class ProjectExportSerializer(ExportSerializer):
    with_sources = serializers.BooleanField(
        default=False, help_text="Add the dataset's other languages."
    )


class ProjectViewSet(OrganizationViewSet[Project]):
    serializer_class = ProjectSerializer
    lookup_url_kwarg = "project"
    lookup_value_converter = "slug"

    def list(self, request: Request) -> Response:
        """The projects."""
        return self.show_page(projects())

    @extend_schema(request=NewProjectSerializer, responses={201: ProjectSerializer})
    def create(self, request: Request) -> Response:
        """Start translating a dataset into a language."""
        project = create_project(self.member, **read(NewProjectSerializer, request.data))
        return self.show(project, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, project: str) -> Response:
        """One project."""
        return self.show(project_named(project))

    def partial_update(self, request: Request, project: str) -> Response:
        """Change a project's settings. New times apply to the leases and texts that follow."""
        found = project_named(project)
        change_project(self.member, found, **read(ProjectSerializer, request.data))
        return self.show(found)

    def destroy(self, request: Request, project: str) -> Response:
        """Delete a project in which nobody has been given work."""
        delete_project(self.member, project_named(project))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[ProjectExportSerializer], responses=DOWNLOAD)
    @action(detail=True)
    def export(self, request: Request, project: str) -> FileResponse:
        """Download the final text, and each round's version as `.v1`, `.v2` and so on."""
        found = project_named(project)
        options = read(ProjectExportSerializer, request.query_params)
        table = table_of(found, with_sources=options["with_sources"])
        return download(table, options["format"], project)
