from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets import queries
from multitext.datasets.models import SegmentChange, Version
from multitext.organizations.api.viewsets import OrganizationViewSet


class DatasetVersionSerializer(serializers.ModelSerializer[Version]):
    class Meta:
        model = Version
        fields = ["number", "counts", "keeps_work", "provenance", "created_at"]


class SegmentChangeSerializer(serializers.ModelSerializer[SegmentChange]):
    version = serializers.IntegerField(source="version.number")
    change = serializers.ChoiceField(SegmentChange.Kind.values, source="kind")

    class Meta:
        model = SegmentChange
        fields = [
            *("version", "change", "old_position", "new_position"),
            *("old_key", "new_key", "before", "after"),
        ]


class ChangeFilterSerializer(serializers.Serializer[None]):
    version = serializers.IntegerField(
        source="version__number", required=False, min_value=2, max_value=10**6
    )
    change = serializers.ChoiceField(SegmentChange.Kind.values, source="kind", required=False)


class VersionViewSet(OrganizationViewSet[Version]):
    serializer_class = DatasetVersionSerializer

    def list(self, request: Request, dataset: str) -> Response:
        """The versions after the first. A new one is imported through `uploads/`."""
        return self.show_page(queries.versions_of(queries.dataset_named(dataset)))


class SegmentChangeViewSet(OrganizationViewSet[SegmentChange]):
    serializer_class = SegmentChangeSerializer

    @extend_schema(parameters=[ChangeFilterSerializer])
    def list(self, request: Request, dataset: str) -> Response:
        """What the versions did to the segments, with the texts that they replaced."""
        changes = queries.changes_of(queries.dataset_named(dataset))
        return self.show_page(changes.filter(**self.filters(ChangeFilterSerializer)))
