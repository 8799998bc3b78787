from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets import actions, queries
from multitext.datasets.api.exports import DOWNLOAD, ExportSerializer
from multitext.datasets.api.serializers import (
    DatasetSerializer,
    FilesSerializer,
    ImportedDatasetSerializer,
    MetadataFileSerializer,
    NewDatasetSerializer,
    RelabelSerializer,
    SegmentSerializer,
)
from multitext.datasets.downloads import download
from multitext.datasets.jobs import start_export
from multitext.datasets.metadata import attach_metadata
from multitext.datasets.models import Dataset, Segment
from multitext.datasets.relabelling import relabel_language
from multitext.jobs.api import JobSerializer
from multitext.organizations.api.inputs import read
from multitext.organizations.api.pagination import MAX_PAGE_SIZE, PAGE_SIZE, Pagination
from multitext.organizations.api.viewsets import OrganizationViewSet


class DatasetListViewSet(OrganizationViewSet[Dataset]):
    """Apart from the rest, because its request is an upload and theirs are JSON."""

    serializer_class = DatasetSerializer
    parser_classes = [MultiPartParser]

    def list(self, request: Request) -> Response:
        """The datasets whose import has finished."""
        return self.show_page(queries.datasets())

    @extend_schema(request=NewDatasetSerializer, responses={201: ImportedDatasetSerializer})
    def create(self, request: Request) -> Response:
        """Import files as a new dataset: all of them, or nothing. `uploads/` previews first."""
        asked = read(NewDatasetSerializer, request.data)
        files = asked.pop("files")
        table = files.table()
        dataset = actions.import_dataset(
            self.member, table=table, provenance=files.provenance, **asked
        )
        shown = ImportedDatasetSerializer(dataset, context={"table": table})
        return Response(shown.data, status.HTTP_201_CREATED)


class DatasetViewSet(OrganizationViewSet[Dataset]):
    serializer_class = DatasetSerializer
    lookup_url_kwarg = "dataset"
    lookup_value_converter = "slug"

    def retrieve(self, request: Request, dataset: str) -> Response:
        """One dataset."""
        return self.show(queries.dataset_named(dataset))

    def partial_update(self, request: Request, dataset: str) -> Response:
        """Rename a dataset, or mark it as an evaluation set. Its slug stays."""
        found = queries.dataset_named(dataset)
        actions.change_dataset(self.member, found, **read(DatasetSerializer, request.data))
        return self.show(found)

    def destroy(self, request: Request, dataset: str) -> Response:
        """Delete a dataset that no project uses."""
        actions.delete_dataset(self.member, queries.dataset_named(dataset))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=FilesSerializer, responses=ImportedDatasetSerializer)
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def languages(self, request: Request, dataset: str) -> Response:
        """Add languages by id or, from files without ids, row for row."""
        found = queries.dataset_named(dataset)
        files = read(FilesSerializer, request.data)["files"]
        table = files.table()
        found = actions.add_languages(self.member, found, table, provenance=files.provenance)
        return Response(ImportedDatasetSerializer(found, context={"table": table}).data)

    @extend_schema(request=RelabelSerializer)
    @action(detail=True, methods=["post"])
    def relabel(self, request: Request, dataset: str) -> Response:
        """Give a language another code. Members who read the old one get the new one."""
        found = queries.dataset_named(dataset)
        relabel_language(self.member, found, **read(RelabelSerializer, request.data))
        return self.show(queries.dataset_named(dataset))

    @extend_schema(request=MetadataFileSerializer)
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def metadata(self, request: Request, dataset: str) -> Response:
        """Replace the segments' metadata. Translators see the columns `title` and `url`."""
        found = queries.dataset_named(dataset)
        attach_metadata(self.member, found, **read(MetadataFileSerializer, request.data))
        return self.show(found)

    @extend_schema(parameters=[ExportSerializer], responses=DOWNLOAD)
    @action(detail=True)
    def export(self, request: Request, dataset: str) -> FileResponse:
        """Download the texts, in the order of their import."""
        table = queries.table_of(queries.dataset_named(dataset))
        return download(table, read(ExportSerializer, request.query_params)["format"], dataset)

    @extend_schema(request=ExportSerializer, responses={201: JobSerializer})
    @export.mapping.post
    def start_export(self, request: Request, dataset: str) -> Response:
        """Export as a job, which suits a large dataset. Then fetch the job's file."""
        found = queries.dataset_named(dataset)
        job = start_export(self.member, found, **read(ExportSerializer, request.data))
        return Response(JobSerializer(job).data, status.HTTP_201_CREATED)


class SegmentPagination(Pagination):
    ordering = "position"

    def fit(self, languages: int) -> None:
        """Shorten the pages of a dataset that has many languages."""
        self.max_page_size = min(MAX_PAGE_SIZE, queries.page_size(languages))
        self.page_size = min(PAGE_SIZE, self.max_page_size)


class SegmentViewSet(OrganizationViewSet[Segment]):
    serializer_class = SegmentSerializer
    pagination_class = SegmentPagination

    def list(self, request: Request, dataset: str) -> Response:
        """A dataset's segments in order, with their texts."""
        found = queries.dataset_named(dataset)
        columns, pages = list(found.columns.all()), SegmentPagination()
        pages.fit(len(columns))
        page = pages.paginate_queryset(found.segments.all(), request) or []
        rows = queries.rows_of(Segment.objects.filter(pk__in=[each.pk for each in page]), columns)
        shown = SegmentSerializer(page, many=True, context={"columns": columns, "rows": rows})
        return pages.get_paginated_response(shown.data)
