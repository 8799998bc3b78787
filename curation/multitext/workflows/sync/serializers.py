"""Read a sync's request."""

from typing import Any

from rest_framework import serializers

from multitext.workflows.error_types import MAX_ERROR_TYPES
from multitext.workflows.models import YEAR_IN_SECONDS, Comment
from multitext.workflows.sync.messages import (
    MAX_ACTIONS,
    MAX_HOLDING,
    Action,
    ActionType,
)

MAX_ID = 2**63 - 1
REQUIRED = {
    ActionType.CONTRIBUTE: ("project", "language"),
    ActionType.ACKNOWLEDGE: ("project", "version"),
}


def assignment_id(*, required: bool = True) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_ID, required=required)


class ActionSerializer(serializers.Serializer[Action]):
    id = serializers.CharField(
        max_length=64, help_text="Made by the client, as a UUID. A repeat gets the first result."
    )
    type = serializers.ChoiceField(list(ActionType))
    assignment = assignment_id(required=False)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    flag = serializers.ChoiceField(
        Comment.Flag.choices, default="", allow_blank=True, help_text="For a comment."
    )
    error_types = serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_ERROR_TYPES,
        required=False,
        help_text="What a change mends. A name that was never on offer is left out.",
    )
    seconds = serializers.FloatField(
        required=False, allow_null=True, help_text="How long the segment was on screen."
    )
    draft = serializers.IntegerField(
        required=False, allow_null=True, help_text="The id of the draft that a text started from."
    )
    project = serializers.CharField(
        required=False, help_text="To contribute or acknowledge, in place of `assignment`."
    )
    version = serializers.CharField(required=False, help_text="Of the guidelines acknowledged.")
    language = serializers.CharField(required=False, help_text="Of a contributed pair's source.")
    source = serializers.CharField(  # type: ignore[assignment]
        required=False, allow_blank=True, help_text="What a contributed `text` translates."
    )

    def validate_seconds(self, seconds: float | None) -> float | None:
        if seconds is not None and not 0 <= seconds <= YEAR_IN_SECONDS:
            raise serializers.ValidationError(f"Give a number from 0 to {YEAR_IN_SECONDS}.")
        return seconds

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        needed = REQUIRED.get(attrs["type"], ["assignment"])
        if missing := [name for name in needed if name not in attrs]:
            raise serializers.ValidationError(
                dict.fromkeys(missing, self.error_messages["required"])
            )
        return attrs


class SyncRequestSerializer(serializers.Serializer[None]):
    actions = serializers.ListField(child=ActionSerializer(), max_length=MAX_ACTIONS, default=list)
    holding = serializers.ListField(
        child=assignment_id(),
        max_length=MAX_HOLDING,
        default=list,
        help_text="The assignments that the device already has.",
    )


class IdListField(serializers.ListField):
    """Checks plain ids in one pass, where DRF would run a field's validators for each."""

    def run_child_validation(self, data: list[Any]) -> Any:
        if all(type(each) is int and 0 <= each <= MAX_ID for each in data):
            return data
        return super().run_child_validation(data)


class SyncEnvelopeSerializer(serializers.Serializer[None]):
    """Leaves the actions unread, so that a bad one spoils no other."""

    actions = serializers.ListField(max_length=MAX_ACTIONS, default=list)
    holding = IdListField(child=assignment_id(), max_length=MAX_HOLDING, default=list)


# Made once: building a serializer's fields takes longer than validating with them.
_envelope, _action = SyncEnvelopeSerializer(), ActionSerializer()


def read_envelope(data: object) -> tuple[list[object], list[int]]:
    """A request's unread actions, and the ids that it is holding."""
    fields = _envelope.run_validation({} if data is None else data)
    return fields["actions"], fields["holding"]


def read_action(item: object) -> Action | serializers.ValidationError:
    """An action, or what is wrong with it."""
    try:
        return Action(**_action.run_validation(item))
    except serializers.ValidationError as error:
        return error
