"""Users, organizations and members in Django admin, and the parts that every app's admin uses."""

from multitext.organizations.admin import (
    events,
    invitations,
    members,
    organizations,
    qualifications,
    tokens,
    users,
)

__all__ = ["events", "invitations", "members", "organizations", "qualifications", "tokens", "users"]
