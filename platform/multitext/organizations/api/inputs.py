"""The parts from which requests are read."""

from collections.abc import Callable, Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from multitext.errors import NotFoundError

MAX_NAME_LENGTH = 200
MAX_ITEMS = 1_000
"""In a list that states no limit of its own."""


def read(serializer_class: type[serializers.Serializer[Any]], data: object) -> dict[str, Any]:
    """The valid values in a body or a query string, as keyword arguments for an action.

    A name that cannot be set is refused: DRF would pass over a misspelt one in silence.
    """
    serializer = serializer_class(data=data)
    writable = [name for name, field in serializer.fields.items() if not field.read_only]
    if isinstance(data, Mapping) and (unknown := [name for name in data if name not in writable]):
        message = f"This cannot be given here. Choose from {', '.join(writable)}."
        raise serializers.ValidationError({name: [message] for name in unknown})
    if isinstance(data, dict):
        _refuse_long_lists(serializer, data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _refuse_long_lists(serializer: serializers.Serializer[Any], data: dict[str, object]) -> None:
    """DRF counts a list's items only after checking each, which may take a query."""
    for name, value in data.items():
        field = serializer.fields[name]
        if not isinstance(field, serializers.ListField | serializers.ListSerializer):
            continue
        limit = field.max_length or MAX_ITEMS  # type: ignore[union-attr]
        if isinstance(value, list) and len(value) > limit:
            raise serializers.ValidationError({name: [f"Give at most {limit:,} items."]})


class NameField(serializers.CharField):
    """Takes a name, and gives the object that a query finds by it."""

    def __init__(self, query: Callable[[str], object], **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, **kwargs)
        self.query = query

    def run_validation(self, data: Any = empty) -> Any:
        try:
            return self.query(super().run_validation(data))
        except NotFoundError as error:
            raise serializers.ValidationError(str(error)) from error
