"""Tell a site that nobody has used, as a command finds one without the real site's settings."""

from django.db import connection

from multitext.accounts.models import User
from multitext.organizations.models import Organization

IS_EMPTY = "This site is empty. If you meant another, check MULTITEXT_HOME and DATABASE_URL."


def site_is_empty() -> bool:
    """Whether it has no account and no organization, in whatever schema it has now."""
    tables = connection.introspection.table_names()
    present = [each for each in (User, Organization) if each._meta.db_table in tables]
    return not any(each._base_manager.exists() for each in present)
