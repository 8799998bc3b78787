"""The audit log: who changed what."""

from multitext.organizations.models import Event
from multitext.organizations.permissions import Actor, member_behind


def record(by: Actor, action: str, message: str, **details: object) -> Event:
    """Mark the message with `gettext_noop`: it is stored in English and translated when read."""
    actor = member_behind(by)
    return Event.objects.create(actor=actor, action=action, message=message, details=details)
