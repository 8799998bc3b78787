from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.text.typed import clean_typed, is_blank
from multitext.workflows.error_types import DEFAULTS, MAX_ERROR_TYPES
from multitext.workflows.models import MAX_ERROR_TYPE_LENGTH, ErrorType


@transaction.atomic
def set_error_types(by: Actor, names: Sequence[str]) -> None:
    """Replace the list on offer. Revisions keep the names that they were given."""
    require_role(by, Role.COORDINATOR)
    chosen = list(dict.fromkeys(clean_typed(name) for name in names if not is_blank(name)))
    if len(chosen) > MAX_ERROR_TYPES or any(len(name) > MAX_ERROR_TYPE_LENGTH for name in chosen):
        raise RefusalError(
            _("Give at most %(count)s error types, of at most %(length)s characters each.")
            % {"count": MAX_ERROR_TYPES, "length": MAX_ERROR_TYPE_LENGTH}
        )
    ErrorType.objects.update(is_retired=True)
    # With the defaults stored too, an emptied list is told from one that was never edited.
    ErrorType.objects.bulk_create(
        [
            ErrorType(name=name, position=position, is_retired=name not in chosen)
            for position, name in enumerate(dict.fromkeys([*chosen, *DEFAULTS]))
        ],
        update_conflicts=True,
        unique_fields=["organization", "name"],
        update_fields=["position", "is_retired"],
    )
    record(by, "project.error_types", gettext_noop("Changed the error types"), names=chosen)
