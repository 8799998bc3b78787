"""The shape of a sync's answer, for the API's schema. `presenting` builds it."""

from rest_framework import serializers

from multitext.datasets.models import Column
from multitext.workflows.sync.messages import (
    Idle,
    Status,
)


class ResultSerializer(serializers.Serializer[None]):
    id = serializers.CharField(allow_null=True)
    status = serializers.ChoiceField(Status.choices)
    code = serializers.CharField(required=False, help_text="Why it was not accepted, for programs.")
    reason = serializers.CharField(required=False, help_text="The same, for people.")


class SourceSerializer(serializers.Serializer[None]):
    language = serializers.CharField()
    text = serializers.CharField()
    origin = serializers.ChoiceField(
        Column.Origin.choices, required=False, help_text="Only if no person wrote it."
    )


class LeaseSerializer(serializers.Serializer[None]):
    id = serializers.IntegerField()
    project = serializers.CharField()
    segment = serializers.CharField()
    round = serializers.IntegerField(help_text="0 is the translation.")
    sources = SourceSerializer(many=True)
    text = serializers.CharField(help_text="The latest version.")
    expires = serializers.DateTimeField()


class LeasedProjectSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    target = serializers.CharField()
    priority = serializers.IntegerField()


class LanguageSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    tag = serializers.CharField(help_text="For the `lang` attribute.")
    direction = serializers.ChoiceField(["ltr", "rtl"])


class CatalogSerializer(serializers.Serializer[None]):
    projects = serializers.DictField(child=LeasedProjectSerializer(), help_text="By slug.")
    languages = serializers.DictField(child=LanguageSerializer(), help_text="By code.")


class OfferedErrorTypeSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class BriefSerializer(serializers.Serializer[None]):
    guidelines = serializers.CharField(required=False, help_text="Until they are acknowledged.")
    guidelines_version = serializers.CharField(required=False)
    error_types = OfferedErrorTypeSerializer(many=True, required=False)
    pair_languages = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Sources for contributed pairs."
    )


class SyncAnswerSerializer(CatalogSerializer):
    results = ResultSerializer(many=True)
    assignments = LeaseSerializer(many=True, help_text="The leases that are not in `holding`.")
    revoked = serializers.ListField(child=serializers.IntegerField())
    idle = serializers.DictField(
        child=serializers.ChoiceField(list(Idle)),
        help_text="For `translate` or `review`, if the member holds none: why.",
    )
    briefs = serializers.DictField(
        child=BriefSerializer(), help_text="By slug, for the projects that have any of these."
    )
