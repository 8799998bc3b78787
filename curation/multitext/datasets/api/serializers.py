from typing import Any

from rest_framework import serializers

from multitext.datasets.files import Files, Options, received
from multitext.datasets.models import MAX_LANGUAGES, Dataset, Segment
from multitext.formats.registry import READERS


class DatasetSerializer(serializers.ModelSerializer[Dataset]):
    segments = serializers.IntegerField(source="segment_count", read_only=True)
    languages = serializers.SerializerMethodField()
    origins = serializers.SerializerMethodField(
        help_text="By language: `imported`, `machine` or `synthetic`."
    )
    metadata = serializers.ListField(
        child=serializers.CharField(), source="metadata_names", read_only=True
    )

    class Meta:
        model = Dataset
        fields = [
            *("slug", "name", "version", "segments", "languages", "origins", "metadata"),
            *("is_evaluation", "provenance", "created_at"),
        ]
        read_only_fields = ["slug", "provenance"]

    def get_languages(self, dataset: Dataset) -> list[str]:
        return [column.language for column in dataset.columns.all()]

    def get_origins(self, dataset: Dataset) -> dict[str, str]:
        return {column.language: column.origin for column in dataset.columns.all()}


class OptionsSerializer(serializers.Serializer[None]):
    languages = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=50_000,
        help_text=(
            "Overrules names and headers, with commas between: a code for each line file or "
            "column, or `LABEL=CODE` for a file name, header or tag."
        ),
    )
    encoding = serializers.CharField(
        required=False,
        max_length=64,
        help_text="Of files without a byte order mark. UTF-8 if left out.",
    )
    format = serializers.ChoiceField(list(READERS), required=False, help_text="Overrules suffixes.")
    sheet = serializers.CharField(required=False, max_length=200, help_text="Of a workbook.")

    def validate_languages(self, text: str) -> list[str]:
        return text.split(",") if text else []


class SentFilesSerializer(OptionsSerializer):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        max_length=MAX_LANGUAGES,
        help_text="Tables, TMX, XLIFF, zip archives, or line files named like `eng_Latn`.",
    )


class FilesSerializer(SentFilesSerializer):
    """Files in any format that can be read."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Gather the files and their options as `files`."""
        options = {name: attrs.pop(name) for name in Options.__annotations__ if name in attrs}
        sources, given = received(attrs["files"]), options.get("languages", [])
        if "" in given and len(given) == len(sources):  # a file whose name tells it has a blank
            options["languages"] = [
                f"{s.name}={c}" for s, c in zip(sources, given, strict=True) if c
            ]
        metadata = received([attrs.pop("metadata")])[0] if "metadata" in attrs else None
        return {**attrs, "files": Files(sources, metadata, **options)}


class NewDatasetSerializer(FilesSerializer):
    slug = serializers.SlugField(max_length=64)
    name = serializers.CharField(required=False, help_text="The slug, if left out.")
    is_evaluation = serializers.BooleanField(required=False)
    metadata = serializers.FileField(required=False, help_text="A header, then a row per segment.")


class MetadataFileSerializer(serializers.Serializer[None]):
    files = serializers.FileField(help_text="A header, then a row per segment.")
    encoding = serializers.CharField(default="utf-8", max_length=64)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"facts": Files(received([attrs["files"]]), encoding=attrs["encoding"]).facts()}


class ImportedDatasetSerializer(DatasetSerializer):
    warnings = serializers.SerializerMethodField()

    class Meta(DatasetSerializer.Meta):
        fields = [*DatasetSerializer.Meta.fields, "warnings"]

    def get_warnings(self, dataset: Dataset) -> list[str]:
        return list(self.context["table"].warnings)


class RelabelSerializer(serializers.Serializer[None]):
    old = serializers.CharField(max_length=64, help_text="Such as `tzm_Tfng`.")
    new = serializers.CharField(max_length=64, help_text="Such as `zgh_Tfng`.")


class SegmentSerializer(serializers.ModelSerializer[Segment]):
    id = serializers.CharField(source="key")
    texts = serializers.SerializerMethodField(
        help_text="By language. A language without text is left out."
    )

    class Meta:
        model = Segment
        fields = ["id", "position", "texts", "metadata"]

    def get_texts(self, segment: Segment) -> dict[str, str]:
        pairs = zip(self.context["columns"], self.context["rows"][segment.pk].texts, strict=True)
        return {column.language: text for column, text in pairs if text}
