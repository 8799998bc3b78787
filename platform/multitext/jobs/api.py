from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.jobs.models import Job, JobState
from multitext.organizations.api.viewsets import OrganizationViewSet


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
            "created_at",
            "finished_at",
        ]


class JobFilterSerializer(serializers.Serializer[None]):
    state = serializers.ChoiceField(JobState.values, required=False)


class JobViewSet(OrganizationViewSet[Job]):
    serializer_class = JobSerializer

    @extend_schema(parameters=[JobFilterSerializer])
    def list(self, request: Request) -> Response:
        """The organization's background work, oldest first."""
        return self.show_page(Job.objects.filter(**self.filters(JobFilterSerializer)))
