from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.files import received
from multitext.handover import exports
from multitext.handover.spreadsheets import taking
from multitext.handover.spreadsheets.downloads import download_sheet
from multitext.handover.spreadsheets.returning import STATUSES, Result, return_sheet
from multitext.jobs.api import DOWNLOAD, JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.models import Role
from multitext.workflows.queries import project_named


class ExportJobSerializer(serializers.Serializer[None]):
    format = serializers.ChoiceField(list(exports.FORMATS))
    with_sources = serializers.BooleanField(default=True, help_text="The dataset's languages too.")


class SheetFormatSerializer(serializers.Serializer[None]):
    format = serializers.ChoiceField(taking.FORMATS, default="xlsx")


class ReturnedSheetSerializer(serializers.Serializer[None]):
    files = serializers.ListField(child=serializers.FileField(), min_length=1, max_length=1)


class RowResultSerializer(serializers.Serializer[Result]):
    row = serializers.IntegerField()
    segment = serializers.CharField()
    status = serializers.CharField(help_text=f"One of: {', '.join(STATUSES)}.")
    reason = serializers.CharField()
    is_repeat = serializers.BooleanField(help_text="It was returned before, and changed nothing.")


class SheetResultsSerializer(serializers.Serializer[object]):
    results = RowResultSerializer(many=True)


class ProjectExportsView(OrganizationView):
    @extend_schema(request=ExportJobSerializer, responses={201: JobSerializer}, tags=["projects"])
    def post(self, request: Request, project: str) -> Response:
        """Export a project as a job. Then fetch the job's file."""
        found = project_named(project)
        job = exports.start_export(self.member, found, **read(ExportJobSerializer, request.data))
        return Response(JobSerializer(job).data, status.HTTP_201_CREATED)


class TakeSheetView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(request=SheetFormatSerializer, responses={**DOWNLOAD, 204: None}, tags=["sync"])
    def post(self, request: Request) -> HttpResponseBase:
        """Top up your leases, and download them as a spreadsheet. With no work, it answers 204."""
        try:
            return download_sheet(self.member, **read(SheetFormatSerializer, request.data))
        except taking.NoWorkError:
            return Response(status=status.HTTP_204_NO_CONTENT)


class ReturnSheetView(OrganizationView):
    required_role = Role.TRANSLATOR
    parser_classes = [MultiPartParser]

    @extend_schema(request=ReturnedSheetSerializer, responses=SheetResultsSerializer, tags=["sync"])
    def post(self, request: Request) -> Response:
        """Return your spreadsheet. It can always be sent again safely."""
        (source,) = received(read(ReturnedSheetSerializer, request.data)["files"])
        return Response(SheetResultsSerializer({"results": return_sheet(self.member, source)}).data)
