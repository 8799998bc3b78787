"""What the export endpoints of datasets and projects share."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers

from multitext.formats.registry import FORMATS

DOWNLOAD = {
    (200, "application/octet-stream"): OpenApiResponse(OpenApiTypes.BINARY, "The file to save.")
}


class ExportSerializer(serializers.Serializer[None]):
    format = serializers.ChoiceField(
        list(FORMATS), help_text="`lines` is a zip archive with a file per language."
    )
