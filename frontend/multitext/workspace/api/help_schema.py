"""The shape of the answer to a request for help, for the OpenAPI schema."""

from rest_framework import serializers

from multitext.oversight.api.shapes import PostEditSerializer
from multitext.workflows.models import Draft
from multitext.workspace.api.recent import VersionSerializer


class NeighbourSerializer(serializers.Serializer[None]):
    segment = serializers.CharField()
    text = serializers.CharField()
    translation = serializers.CharField(help_text="Its latest version, if it has one.")


class ContextSerializer(serializers.Serializer[None]):
    title = serializers.CharField()
    link = serializers.CharField()
    before = NeighbourSerializer(many=True)
    after = NeighbourSerializer(many=True)


class RemarkSerializer(serializers.Serializer[None]):
    id = serializers.IntegerField()
    author = serializers.CharField()
    text = serializers.CharField()
    flag = serializers.CharField()
    created_at = serializers.DateTimeField()


class FoundSerializer(serializers.Serializer[None]):
    language = serializers.CharField(help_text="The source language in which it was found.")
    source = serializers.CharField()  # type: ignore[assignment]


class FoundMatchSerializer(FoundSerializer):
    target = serializers.CharField()
    score = serializers.IntegerField()
    origin = serializers.CharField()


class FoundTranslationsSerializer(FoundSerializer):
    translations = serializers.ListField(child=serializers.CharField())


class FoundTermSerializer(FoundSerializer):
    found = serializers.CharField(help_text="The term as it stands in the source text.")
    target = serializers.CharField()
    note = serializers.CharField()
    discouraged = serializers.ListField(child=serializers.CharField())
    required = serializers.BooleanField(help_text="False for a dictionary's entry.")  # type: ignore[assignment]


class MachineDraftSerializer(serializers.Serializer[Draft]):
    id = serializers.IntegerField(help_text="For the `draft` of a submission.")
    text = serializers.CharField()
    model = serializers.CharField()


class HelpSerializer(serializers.Serializer[None]):
    language = serializers.CharField(help_text="That of the neighbours' text.")
    context = ContextSerializer()  # type: ignore[assignment]
    versions = VersionSerializer(many=True)
    comments = RemarkSerializer(many=True)
    matches = FoundMatchSerializer(many=True)
    translations = FoundTranslationsSerializer(many=True)
    terms = FoundTermSerializer(many=True)
    draft = MachineDraftSerializer(required=False, help_text="A model's, for a translation.")
    post_edit = PostEditSerializer(required=False, help_text="For the review of such a one.")


class HelpAnswerSerializer(serializers.Serializer[None]):
    help = serializers.DictField(child=HelpSerializer(), help_text="By assignment id.")
    guidelines = serializers.DictField(child=serializers.CharField(), help_text="By project.")
