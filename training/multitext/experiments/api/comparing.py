"""Other systems' outputs, and comparisons."""

from typing import Any

from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.files import received
from multitext.engines.material import Direction
from multitext.experiments import actions, queries, uploads
from multitext.experiments.actions import MAX_COMPARED
from multitext.experiments.api.serializers import ExperimentSerializer
from multitext.experiments.checking import MAX_BEAMS
from multitext.experiments.comparing.files import download_of
from multitext.glossary.api.terms import LanguageCodeField
from multitext.jobs.api import DOWNLOAD, JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import NameField, read


class ComparisonSerializer(serializers.Serializer[None]):
    experiments = serializers.ListField(
        child=NameField(queries.experiment_named),
        max_length=MAX_COMPARED,
        help_text="The first is the baseline.",
    )
    corrected = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=200,
        help_text="A corpus from `training/` that has a corrected version of the test data.",
    )
    beams = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=MAX_BEAMS,
        help_text="Beam sizes to translate with, besides each model's own.",
    )


class TestDataSerializer(serializers.Serializer[None]):
    test = serializers.CharField(
        max_length=200,
        help_text="A corpus from `training/`, or `experiment:NAME` for its test data.",
    )
    source = LanguageCodeField()  # type: ignore[assignment]
    target = LanguageCodeField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        direction = Direction(attrs.pop("source"), attrs.pop("target"))
        return attrs | {"direction": direction}


class OutputSerializer(TestDataSerializer):
    files = serializers.ListField(
        child=serializers.FileField(), min_length=1, max_length=1, help_text="A line per source."
    )
    slug = serializers.SlugField(default="", allow_blank=True, max_length=64)
    encoding = serializers.CharField(default="utf-8", max_length=40)


@extend_schema(tags=["experiments"])
class ComparisonView(OrganizationView):
    @extend_schema(request=ComparisonSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Start a job whose result has the systems' scores and p-values, by direction."""
        asked = read(ComparisonSerializer, request.data)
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
    @extend_schema(parameters=[TestDataSerializer], responses=DOWNLOAD)
    def get(self, request: Request) -> FileResponse:
        """Download the test sources, a line each, for another system to translate."""
        return uploads.sources_of(**read(TestDataSerializer, request.query_params))


@extend_schema(tags=["experiments"])
class OutputView(OrganizationView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=OutputSerializer, responses={201: ExperimentSerializer})
    def post(self, request: Request) -> Response:
        """Upload another system's translations of the test sources. A job scores them."""
        asked = read(OutputSerializer, request.data)
        [file] = received(asked.pop("files"))
        experiment = uploads.upload_output(self.member, file=file, **asked)
        return Response(ExperimentSerializer(experiment).data, status.HTTP_201_CREATED)
