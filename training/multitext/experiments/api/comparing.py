"""Other systems' outputs, and comparisons."""

from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.files import received
from multitext.experiments import actions, queries, uploads
from multitext.experiments.api import serializers
from multitext.experiments.comparing.files import download_of
from multitext.jobs.api import DOWNLOAD, JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read


@extend_schema(tags=["experiments"])
class ComparisonView(OrganizationView):
    @extend_schema(request=serializers.ComparisonSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Start a job whose result has the systems' scores and p-values, by direction."""
        asked = read(serializers.ComparisonSerializer, request.data)
        job = actions.start_comparison(self.member, **asked)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


@extend_schema(tags=["experiments"])
class ComparisonTableView(OrganizationView):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, comparison: int) -> FileResponse:
        """Download a finished comparison as CSV. Its job's result has the same as JSON."""
        return download_of(queries.comparison_numbered(comparison), "csv")


@extend_schema(tags=["experiments"])
class SourcesView(OrganizationView):
    @extend_schema(parameters=[serializers.TestDataSerializer], responses=DOWNLOAD)
    def get(self, request: Request) -> FileResponse:
        """Download the test sources, a line each, for another system to translate."""
        return uploads.sources_of(**read(serializers.TestDataSerializer, request.query_params))


@extend_schema(tags=["experiments"])
class OutputView(OrganizationView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        request=serializers.OutputSerializer, responses={201: serializers.ExperimentSerializer}
    )
    def post(self, request: Request) -> Response:
        """Upload another system's translations of the test sources. A job scores them."""
        asked = read(serializers.OutputSerializer, request.data)
        [file] = received(asked.pop("files"))
        experiment = uploads.upload_output(self.member, file=file, **asked)
        return Response(serializers.ExperimentSerializer(experiment).data, status.HTTP_201_CREATED)
