from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.api.exports import DOWNLOAD
from multitext.datasets.api.serializers import DatasetSerializer
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.web.interface.actions import load_interface
from multitext.web.interface.contribution import Contribution
from multitext.workflows.queries import project_named


class LoadInterfaceSerializer(serializers.Serializer[None]):
    slug = serializers.SlugField(max_length=64, help_text="For the new dataset.")
    target = serializers.CharField(help_text="A language code.")
    plurals_like = serializers.CharField(
        required=False, help_text="A language with the same plural rules, if its own are unknown."
    )


class LeftOutSerializer(serializers.Serializer[None]):
    segment = serializers.CharField()
    position = serializers.IntegerField()
    english = serializers.CharField()
    text = serializers.CharField()
    missing = serializers.ListField(child=serializers.CharField())
    unexpected = serializers.ListField(child=serializers.CharField())
    misplaced = serializers.ListField(child=serializers.CharField())


class ContributionSerializer(serializers.Serializer[Contribution]):
    locale = serializers.CharField()
    strings = serializers.IntegerField()
    translated = serializers.IntegerField(help_text="Strings that come from the project.")
    kept = serializers.IntegerField(help_text="Strings that keep their shipped translation.")
    left_out = LeftOutSerializer(many=True, help_text="Translations that would break a page.")
    unused = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The positions of finished segments that this version has no string for.",
    )


@extend_schema(tags=["datasets"])
class InterfaceView(OrganizationView):
    @extend_schema(request=LoadInterfaceSerializer, responses={201: DatasetSerializer})
    def post(self, request: Request) -> Response:
        """Load the interface's own strings as a dataset."""
        dataset = load_interface(self.member, **read(LoadInterfaceSerializer, request.data))
        return Response(DatasetSerializer(dataset).data, status.HTTP_201_CREATED)


class ContributionView(OrganizationView):
    @extend_schema(responses=ContributionSerializer)
    def get(self, request: Request, project: str) -> Response:
        """What a project's `.po` file holds, and which translations it leaves out."""
        return Response(ContributionSerializer(Contribution(project_named(project))).data)


class CatalogView(OrganizationView):
    @extend_schema(responses=DOWNLOAD)
    def get(self, request: Request, project: str) -> FileResponse:
        """Download a translation of the interface as a `.po` file."""
        return Contribution(project_named(project)).download()
