"""Model fields for values that several apps store."""

import zoneinfo
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from multitext.errors import RefusalError
from multitext.languages import codes
from multitext.languages.wording import worded
from multitext.organizations.tenancy import Get, Set

MAX_SOURCES = 10


def clean_language(value: object) -> str:
    try:
        return codes.parse_code(str(value))
    except RefusalError as refusal:
        raise ValidationError(str(refusal), code="invalid") from refusal


class LanguageField(models.CharField[Set, Get]):
    """A language code, which validation brings into its usual case."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"max_length": codes.MAX_LENGTH, **kwargs})

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        return super().clean(clean_language(value), model_instance)


class LanguageListField(models.JSONField[Set, Get]):
    """Language codes in order, each once."""

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        if not isinstance(value, list) or len(value) > MAX_SOURCES:
            raise ValidationError(
                worded("Give a list of at most {limit} language codes.", limit=MAX_SOURCES)
            )
        return super().clean(list(dict.fromkeys(map(clean_language, value))), model_instance)


time_zones = cache(zoneinfo.available_timezones)


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(
            worded("{name} is not a time zone. Give one like Africa/Conakry.", name=repr(name))
        )
