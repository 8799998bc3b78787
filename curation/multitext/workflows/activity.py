"""Spare beat the organizations in which nothing is happening, which on a large site is most."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.core.cache import caches
from django.utils import timezone

from multitext.organizations.chores import in_each_organization
from multitext.organizations.models import Event
from multitext.organizations.scopes import all_organizations, current_organization_id
from multitext.workflows.commits import last_revision_by
from multitext.workflows.models import Revision

LATELY = timedelta(minutes=6)  # longer than a revision takes to settle
LONGEST_REST = 600  # seconds


def in_each_busy_organization(chore: Callable[[], object]) -> None:
    """For a chore that follows work or coordinators' actions. The others get it now and then."""
    lately = timezone.now() - LATELY
    with all_organizations():
        work = Revision.objects.filter(pk__gt=last_revision_by(lately))
        acts = Event.objects.filter(created_at__gt=lately)
        busy = set(work.values_list("organization").union(acts.values_list("organization")))

    @wraps(chore)
    def unless_at_rest() -> None:
        pk = current_organization_id()
        if caches["local"].add(f"rest.{chore.__name__}.{pk}", True, LONGEST_REST) or (pk,) in busy:
            chore()

    in_each_organization(unless_at_rest)
