"""What the export endpoints of datasets and projects share."""

from rest_framework import serializers

from multitext.formats.registry import FORMATS
from multitext.jobs.api import DOWNLOAD as DOWNLOAD

FORMAT_NAMES = list(FORMATS)


class ExportSerializer(serializers.Serializer[None]):
    format = serializers.ChoiceField(
        FORMAT_NAMES, help_text="`lines` is a zip archive with a file per language."
    )
