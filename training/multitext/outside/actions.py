"""Operators add endpoints and offer them. Owners turn them on."""

from django.db import transaction
from django.utils.translation import gettext_noop
from django.views.decorators.debug import sensitive_variables

from multitext.errors import NotFoundError
from multitext.organizations.audit import record
from multitext.organizations.changes import differences, save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR, Actor, require_role
from multitext.organizations.scopes import all_organizations, scope
from multitext.outside.keys import destination_of, seal
from multitext.outside.models import Endpoint, Grant


@sensitive_variables()
def add_endpoint(by: Actor, *, key: str, **fields: object) -> Endpoint:
    """No organization can use it yet. Without a key, it is for a server that wants none."""
    endpoint = Endpoint(**fields)
    _save(by, endpoint, key)
    return endpoint


@sensitive_variables()
def replace_key(by: Actor, endpoint: Endpoint, key: str) -> None:
    _save(by, endpoint, key)


def set_limits(
    by: Actor, endpoint: Endpoint, *, per_minute: int | None = None, concurrency: int | None = None
) -> None:
    _require_operator(by)
    limits = {"per_minute": per_minute, "concurrency": concurrency}
    with transaction.atomic():
        save_changes(endpoint, {name: each for name, each in limits.items() if each is not None})
        destination_of(endpoint, key="")


@transaction.atomic
def remove_endpoint(by: Actor, endpoint: Endpoint) -> None:
    _require_operator(by)
    with all_organizations():
        grants = list(Grant.objects.filter(endpoint=endpoint))
    for grant in grants:
        with scope(grant.organization_id):
            withdraw(by, grant)
    endpoint.delete()


@transaction.atomic
def offer(by: Actor, endpoint: Endpoint, budget: int) -> Grant:
    """Offer it to the organization in scope, or change its budget. The switch stays as it is."""
    _require_operator(by)
    grant = Grant.objects.filter(endpoint=endpoint).first() or Grant(endpoint=endpoint)
    if changes := differences(grant, {"budget": budget}):
        save_changes(grant, changes)
        message = gettext_noop("Offered %(name)s, with a budget of %(budget)s requests")
        record(by, "outside.offer", message, name=endpoint.name, budget=budget)
    return grant


@transaction.atomic
def withdraw(by: Actor, grant: Grant) -> None:
    _require_operator(by)
    record(by, "outside.withdraw", gettext_noop("Withdrew %(name)s"), name=str(grant))
    grant.delete()


@transaction.atomic
def turn(by: Actor, grant: Grant, *, is_on: bool) -> None:
    """Once it is off, a job that uses it fails in place of its next request."""
    require_role(by, Role.OWNER)
    grant.is_on = is_on
    if Grant.objects.filter(pk=grant.pk, is_on=not is_on).update(is_on=is_on):
        details = {"name": str(grant), "host": grant.endpoint.host}
        if is_on:
            message = gettext_noop("Allowed text to be sent to %(name)s, at %(host)s")
        else:
            message = gettext_noop("Stopped text from being sent to %(name)s, at %(host)s")
        record(by, "outside.turn_on" if is_on else "outside.turn_off", message, **details)


@sensitive_variables()
def _save(by: Actor, endpoint: Endpoint, key: str) -> None:
    _require_operator(by)
    destination_of(endpoint, key)
    save_changes(endpoint, {"sealed_key": seal(key)})


def _require_operator(by: Actor) -> None:
    if by is not OPERATOR:
        raise NotFoundError("Only the site's operator may do this.")
