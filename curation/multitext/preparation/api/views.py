from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.queries import dataset_named
from multitext.jobs.api import DOWNLOAD, JobSerializer
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.preparation import downloads, queries
from multitext.preparation.actions import start_run
from multitext.preparation.api import serializers
from multitext.preparation.models import Run, RunNote
from multitext.preparation.registry import TOOLS


class ToolViewSet(OrganizationViewSet[Run]):
    serializer_class = serializers.ToolSerializer
    pagination_class = None

    def list(self, request: Request, dataset: str) -> Response:
        """The corpus tools, with the defaults and choices that their options have here."""
        found = dataset_named(dataset)
        tools = [{"tool": tool, "options": list(tool.form(found))} for tool in TOOLS.values()]
        return Response(self.get_serializer(tools, many=True).data)


class DatasetRunViewSet(OrganizationViewSet[Run]):
    serializer_class = serializers.ToolRunSerializer

    def list(self, request: Request, dataset: str) -> Response:
        """The runs of tools that read this dataset, and the one that made it."""
        return self.show_page(queries.runs_with(dataset_named(dataset)))

    @extend_schema(request=serializers.ToolStartSerializer, responses={202: JobSerializer})
    def create(self, request: Request, dataset: str) -> Response:
        """Run a tool as a job, whose result names the `run` and the `datasets` that it made."""
        found, asked = dataset_named(dataset), read(serializers.ToolStartSerializer, request.data)
        tool = TOOLS[asked["tool"]]
        job = start_run(self.member, tool, found, tool.form.read(found, asked["options"]))
        return Response(JobSerializer(job).data, 202)


class RunViewSet(OrganizationViewSet[Run]):
    serializer_class = serializers.WholeToolRunSerializer
    lookup_url_kwarg = "tool_run"
    lookup_value_converter = "int"

    def retrieve(self, request: Request, tool_run: int) -> Response:
        """One run. Statistics and word maps are in its `report`, with their plots as SVG."""
        return self.show(queries.run_numbered(tool_run))


class RunNoteViewSet(OrganizationViewSet[RunNote]):
    serializer_class = serializers.RunNoteSerializer

    @extend_schema(parameters=[serializers.NoteFilterSerializer])
    def list(self, request: Request, tool_run: int) -> Response:
        """Each segment that a run dropped or found doubtful, with the reason."""
        wanted = self.filters(serializers.NoteFilterSerializer)
        return self.show_page(queries.notes_of(queries.run_numbered(tool_run), **wanted))

    @extend_schema(parameters=[serializers.NoteExportSerializer], responses=DOWNLOAD)
    @action(detail=False)
    def export(self, request: Request, tool_run: int) -> FileResponse:
        """Download the same list."""
        wanted = read(serializers.NoteExportSerializer, request.query_params)
        return downloads.notes_file(queries.run_numbered(tool_run), **wanted)


class RuleTableViewSet(OrganizationViewSet[Run]):
    lookup_url_kwarg = "rule_table"
    lookup_value_converter = "slug"

    @extend_schema(responses=DOWNLOAD)
    def retrieve(self, request: Request, rule_table: str) -> FileResponse:
        """Download an included transliteration table, to edit it."""
        return downloads.rule_table_file(rule_table)
