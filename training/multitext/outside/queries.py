from django.db.models import QuerySet

from multitext.errors import NotFoundError, RefusalError
from multitext.languages.wording import worded
from multitext.outside.models import Endpoint, Grant


def endpoint_named(name: str) -> Endpoint:
    """For operators. An organization sees endpoints only through its grants."""
    if found := Endpoint.objects.filter(name=name).first():
        return found
    raise NotFoundError(f"There is no endpoint {name}.")


def grants() -> QuerySet[Grant]:
    return Grant.objects.select_related("endpoint").order_by("endpoint__name")


def grant_named(name: str) -> Grant:
    if found := grants().filter(endpoint__name=name).first():
        return found
    raise NotFoundError(f"This organization is offered no endpoint {name}.")


def usable_endpoints() -> QuerySet[Endpoint]:
    turned_on = Grant.objects.filter(is_on=True).values("endpoint")
    return Endpoint.objects.filter(pk__in=turned_on).order_by("name")


def usable_grant(name: str) -> Grant:
    """Without a name, the only one that is turned on."""
    offered = {each.endpoint.name: each for each in grants()}
    usable = [each for each, grant in offered.items() if grant.is_on]
    if not name and len(usable) > 1:
        raise RefusalError(worded("Choose an endpoint: {names}.", names=", ".join(usable)))
    if not offered or (name and name not in offered):
        raise RefusalError(
            worded(
                "This organization is offered no endpoint {name}. The site's operator can offer "
                "one.",
                name=name,
            )
            if name
            else worded(
                "This organization is offered no endpoint. The site's operator can offer one."
            )
        )
    grant = offered[name or next(iter(usable or offered))]
    if not grant.is_on:
        raise RefusalError(
            worded(
                "{grant} is turned off, so no text is sent to it. An owner can turn it on, under "
                "“Outside systems”.",
                grant=grant,
            )
        )
    return grant
