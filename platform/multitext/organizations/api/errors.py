from typing import Any

from django.conf import settings
from django.core.exceptions import (
    NON_FIELD_ERRORS,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
    ValidationError,
)
from django.http import Http404
from rest_framework import exceptions, views
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.settings import api_settings

from multitext.errors import NotFoundError, RefusalError
from multitext.organizations.api.limits import TooLarge


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer a refusal with 400 and its cause, and all that is missing or forbidden alike."""
    if isinstance(error, NotFoundError | Http404):
        error = exceptions.NotFound()
    elif isinstance(error, RefusalError):
        error = exceptions.ParseError(str(error), code="refused")
    elif isinstance(error, ValidationError):
        error = exceptions.ValidationError(
            {
                api_settings.NON_FIELD_ERRORS_KEY if name == NON_FIELD_ERRORS else name: causes
                for name, causes in as_serializer_error(error).items()
            }
        )
    elif isinstance(error, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        error = TooLarge(f"A request holds at most {limit:,} bytes. Send less at once.")
    elif isinstance(error, TooManyFilesSent | TooManyFieldsSent):
        error = TooLarge("This request has too many files or fields. Send fewer at once.")
    return views.exception_handler(error, context)
