"""How an action's refusal reaches a form, in the pages and in the admin."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from multitext.errors import NotFoundError, RefusalError

REFUSALS = (RefusalError, ValidationError)


def show_refusal(form: forms.BaseForm, refusal: Exception) -> None:
    """Put each fault beside its field or, if the form has no such field, at the top."""
    error = refusal if isinstance(refusal, ValidationError) else ValidationError(str(refusal))
    for name, faults in error.update_error_dict({}).items():
        form.add_error(name if name in form.fields else NON_FIELD_ERRORS, ValidationError(faults))


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """For a page, on which what is forbidden must still end in a 404."""
    try:
        yield
    except NotFoundError:
        raise
    except REFUSALS as refusal:
        show_refusal(form, refusal)
