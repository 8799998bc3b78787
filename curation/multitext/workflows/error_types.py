"""The kinds of error that a correction can say it mends."""

from django.utils.translation import gettext, gettext_noop

from multitext.workflows.models import ErrorType

MAX_ERROR_TYPES = 30

DEFAULTS = (
    gettext_noop("spelling"),
    gettext_noop("transliteration"),
    gettext_noop("unnecessary loanword"),
    gettext_noop("malformed loanword"),
    gettext_noop("mistranslation"),
)


def error_types() -> list[str]:
    """The names on offer in the organization, in order. Revisions store these names."""
    rows = ErrorType.objects.order_by("position").values_list("name", "is_retired")
    return [name for name, is_retired in rows if not is_retired] if rows else list(DEFAULTS)


def known_error_types() -> set[str]:
    """Those ever on offer: a device that was offline still has the old list."""
    return {*DEFAULTS, *ErrorType.objects.values_list("name", flat=True)}


def label_of(name: str) -> str:
    """A default name in the reader's language, or the organization's own as it is."""
    return gettext(name) if name in DEFAULTS else name
