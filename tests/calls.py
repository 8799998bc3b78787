"""The roles, as the tables in tests/areas name them."""

from multitext.organizations.models import Role

TRANSLATOR, COORDINATOR, OWNER = Role.values

ORG = "/api/v1/orgs/{org}/"
