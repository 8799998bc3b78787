"""Take turns within an organization."""

from multitext.organizations.models import Organization
from multitext.organizations.scopes import InScope


def lock_organization() -> Organization:
    """The one in scope, until the transaction ends. Rows that only refer to it do not wait."""
    return Organization.objects.select_for_update(no_key=True).get(InScope("pk"))
