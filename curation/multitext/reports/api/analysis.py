from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.jobs.api import JobSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.reports import analysis
from multitext.reports.actions import request_analysis
from multitext.workflows.queries import project_named


class RoundEditsSerializer(serializers.Serializer[object]):
    round = serializers.IntegerField()
    compared = serializers.IntegerField()
    edited = serializers.IntegerField()
    mean_distance = serializers.FloatField(help_text="Levenshtein's, over the edited segments.")
    standard_error = serializers.FloatField()


class EditsSerializer(serializers.Serializer[object]):
    segments = serializers.IntegerField()
    rounds = RoundEditsSerializer(many=True)


class AnalysisSerializer(serializers.Serializer[object]):
    made_at = serializers.DateTimeField(allow_null=True)
    is_current = serializers.BooleanField(help_text="No revision has come since.")
    findings = serializers.DictField(
        allow_null=True, help_text="`words`, `edits`, `changes`, `error_types` and `members`."
    )


class EditsView(OrganizationView):
    @extend_schema(responses=EditsSerializer)
    def get(self, request: Request, project: str) -> Response:
        """How many segments each review round changed, and by how many characters."""
        return Response(EditsSerializer(analysis.edits(project_named(project))).data)


class AnalysisView(OrganizationView):
    @extend_schema(responses=AnalysisSerializer)
    def get(self, request: Request, project: str) -> Response:
        """The last analysis of a project's reviews. Until one is made, its findings are null."""
        return Response(AnalysisSerializer(analysis.last_analysis(project_named(project))).data)

    @extend_schema(request=None, responses={status.HTTP_202_ACCEPTED: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Start a job that analyses the project anew."""
        job = request_analysis(self.member, project_named(project))
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
