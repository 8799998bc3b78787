"""Users, organizations and members in Django admin, and the parts that every app's admin uses."""

from multitext.organizations.admin import members, organizations, qualifications, tokens, users

__all__ = ["members", "organizations", "qualifications", "tokens", "users"]
