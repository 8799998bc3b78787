from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets import queries
from multitext.datasets.api.serializers import OptionsSerializer, SentFilesSerializer
from multitext.datasets.models import Upload
from multitext.glossary.api.terms import LanguageCodeField
from multitext.handover.models import MAX_NAME_LENGTH
from multitext.handover.uploads import actions
from multitext.jobs.api import JobSerializer
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.workflows.queries import project_named


class UploadSerializer(serializers.ModelSerializer[Upload]):
    dataset = serializers.CharField(source="dataset.slug", allow_null=True)
    files = serializers.ListField(child=serializers.CharField(), source="files.all")
    job = JobSerializer(allow_null=True)

    class Meta:
        model = Upload
        fields = [
            *("id", "purpose", "dataset", "project", "files", "options"),
            *("preview", "is_stored", "job", "created_at"),
        ]


class NewUploadSerializer(SentFilesSerializer):
    purpose = serializers.ChoiceField(Upload.Purpose.choices, default=Upload.Purpose.DATASET)
    dataset = NameField(queries.dataset_named, required=False, help_text="That the files are for.")
    project = NameField(project_named, required=False, help_text="For the purpose `work`.")
    metadata = serializers.FileField(required=False, help_text="A header, then a row per segment.")


class ChoicesSerializer(serializers.Serializer[None]):
    slug = serializers.SlugField(required=False, max_length=64, help_text="Of a new dataset.")
    name = serializers.CharField(
        required=False, max_length=200, help_text="Of it, or a dictionary."
    )
    is_evaluation = serializers.BooleanField(required=False)
    keep_work = serializers.BooleanField(
        required=False,
        help_text="Do not send work back to review where a version changes its source.",
    )
    source_language = LanguageCodeField(required=False, help_text="Of a glossary.")
    target_language = LanguageCodeField(required=False)
    is_agreed = serializers.BooleanField(required=False, help_text="Terms that must be used.")
    author = serializers.CharField(
        required=False, max_length=MAX_NAME_LENGTH, help_text="Of the translations that name none."
    )
    replace_work = serializers.BooleanField(
        required=False, help_text="Start again where the project has other work."
    )


class UploadListViewSet(OrganizationViewSet[Upload]):
    """Apart from the rest, because its request is an upload and theirs are JSON."""

    serializer_class = UploadSerializer
    parser_classes = [MultiPartParser]

    def list(self, request: Request) -> Response:
        """The uploads of the last two days."""
        return self.show_page(queries.uploads())

    @extend_schema(request=NewUploadSerializer, responses={201: UploadSerializer})
    def create(self, request: Request) -> Response:
        """Have files read. Once the `job` is done, `preview` has their contents or an `error`."""
        upload = actions.create_upload(self.member, **read(NewUploadSerializer, request.data))
        return self.show(upload, status.HTTP_201_CREATED)


class UploadViewSet(OrganizationViewSet[Upload]):
    serializer_class = UploadSerializer
    lookup_url_kwarg = "upload"
    lookup_value_converter = "int"

    def retrieve(self, request: Request, upload: int) -> Response:
        """One upload, with its preview and its latest job."""
        return self.show(queries.upload_numbered(upload))

    @extend_schema(request=OptionsSerializer)
    def update(self, request: Request, upload: int) -> Response:
        """Have the same files read again, with these options."""
        found = queries.upload_numbered(upload)
        actions.read_again(self.member, found, **read(OptionsSerializer, request.data))
        return self.show(queries.upload_numbered(upload))

    def destroy(self, request: Request, upload: int) -> Response:
        """Discard the files."""
        actions.discard_upload(self.member, queries.upload_numbered(upload))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=ChoicesSerializer, responses={201: JobSerializer})
    @action(detail=True, methods=["post"])
    def store(self, request: Request, upload: int) -> Response:
        """Import what the preview shows, as a job: all of it, or nothing."""
        found = queries.upload_numbered(upload)
        job = actions.store_upload(self.member, found, **read(ChoicesSerializer, request.data))
        return Response(JobSerializer(job).data, status.HTTP_201_CREATED)
