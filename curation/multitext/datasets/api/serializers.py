from typing import Any

from rest_framework import serializers

from multitext.datasets.models import MAX_LANGUAGES, Dataset, Segment
from multitext.formats import lines, metadata


class DatasetSerializer(serializers.ModelSerializer[Dataset]):
    segments = serializers.IntegerField(source="segment_count", read_only=True)
    languages = serializers.SerializerMethodField()

    class Meta:
        model = Dataset
        fields = ["slug", "name", "segments", "languages", "created_at"]
        read_only_fields = ["slug"]

    def get_languages(self, dataset: Dataset) -> list[str]:
        return [column.language for column in dataset.columns.all()]


class LineFilesSerializer(serializers.Serializer[None]):
    """Line files of equal length, one for each language."""

    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        min_length=1,
        max_length=MAX_LANGUAGES,
        help_text="A file's name tells its language: `eng_Latn`, `dev.eng_Latn` or `train.en`.",
    )
    languages = serializers.CharField(
        required=False,
        help_text="Overrules the names: a code for each file, in order and between commas.",
    )
    encoding = serializers.CharField(
        default="utf-8", max_length=64, help_text="Of the files that have no byte order mark."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Turn the files into the `table` that an action takes."""
        files, given = attrs.pop("files"), attrs.pop("languages", None)
        languages = given.split(",") if given else [None] * len(files)
        if len(languages) != len(files):
            message = f"Give one for each of the {len(files)} files, not {len(languages)}."
            raise serializers.ValidationError({"languages": message})
        line_files = [
            lines.LineFile(file.name, file, language)
            for file, language in zip(files, languages, strict=True)
        ]
        table = lines.read(line_files, attrs.pop("encoding"))
        return {**attrs, "table": table}


class NewDatasetSerializer(LineFilesSerializer):
    slug = serializers.SlugField(max_length=64)
    name = serializers.CharField(required=False, help_text="The slug, if left out.")


class MetadataFileSerializer(serializers.Serializer[None]):
    files = serializers.FileField(help_text="A header, then a line per segment, with tabs.")
    encoding = serializers.CharField(default="utf-8", max_length=64)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"rows": metadata.read(attrs["files"], attrs["files"].name, attrs["encoding"])}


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
