"""What several endpoints read or show."""

from typing import Any

from rest_framework import serializers

from multitext.oversight.queries.segments import Standing, State
from multitext.oversight.queries.story import Entry
from multitext.workflows.models import PostEdit
from multitext.workflows.sync.serializers import MAX_ID


def number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_ID, **options)


class SeenSerializer(serializers.Serializer[None]):
    seen = number(
        required=False,
        help_text="The segment's `revision` as you read it. A later one refuses the change.",
    )


class PostEditSerializer(serializers.Serializer[PostEdit]):
    draft = serializers.CharField(source="draft.text")
    model = serializers.CharField(source="draft.model")
    distance = serializers.IntegerField(help_text="Levenshtein's, in code points.")
    change = serializers.FloatField(help_text="The distance in percent of the longer text.")
    is_untouched = serializers.BooleanField()


class StandingSerializer(serializers.Serializer[Standing]):
    id = serializers.CharField(source="segment.key")
    position = serializers.IntegerField(source="segment.position")
    sources = serializers.DictField(child=serializers.CharField())
    text = serializers.CharField()
    revision = serializers.IntegerField(source="revision_id", help_text="The latest, or 0.")
    state = serializers.CharField(help_text=f"One of {', '.join(State.values)}.")
    round = serializers.IntegerField(allow_null=True, help_text="The open one.")
    holder = serializers.CharField(allow_null=True)
    is_flagged = serializers.BooleanField()
    has_suggestion = serializers.BooleanField()
    post_edit = PostEditSerializer(allow_null=True, help_text="If it started from a draft.")


class EntrySerializer(serializers.Serializer[Entry]):
    """An entry leaves out the fields that its kind does not have."""

    kind = serializers.CharField(help_text="One of revision, comment, lease, suggestion.")
    id = serializers.IntegerField(source="row.pk")
    at = serializers.DateTimeField()
    member = serializers.CharField(allow_null=True)
    text = serializers.CharField(source="row.text", required=False)
    round = serializers.IntegerField(source="row.assignment.round", required=False)
    origin = serializers.CharField(source="row.origin", required=False)
    event = serializers.IntegerField(source="row.event_id", required=False)
    is_amendment = serializers.BooleanField(source="row.is_amendment", required=False)
    is_final = serializers.BooleanField(source="row.is_final", required=False)
    error_types = serializers.ListField(
        child=serializers.CharField(), source="row.error_types", required=False
    )
    post_edit = PostEditSerializer(source="row.post_edit", required=False)
    flag = serializers.CharField(source="row.flag", required=False)
    reason = serializers.CharField(source="row.reason", required=False)
    settled_at = serializers.DateTimeField(source="row.settled_at", required=False)
    is_accepted = serializers.BooleanField(source="row.is_accepted", required=False)
