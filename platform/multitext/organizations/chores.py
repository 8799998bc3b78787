"""Run periodic work for every organization."""

import logging
from collections.abc import Callable

from multitext.organizations.models import Organization
from multitext.organizations.scopes import scope

logger = logging.getLogger(__name__)


def in_each_organization(chore: Callable[[], object]) -> None:
    """A failure in one organization keeps no other waiting."""
    for organization_id in list(Organization.objects.values_list("pk", flat=True)):
        try:
            with scope(organization_id):
                chore()
        except Exception:
            logger.exception("%s failed in organization %s", chore.__name__, organization_id)
