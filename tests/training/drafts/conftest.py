import pytest

from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.scopes import scope


@pytest.fixture(scope="module")
def shared(module_db, request):
    """Training takes longer than any of the tests, so they share its models."""

    def build():
        organization = create_organization("nko")
        with scope(organization.pk):
            return organization, request.module.set_up()

    return module_db(build)


@pytest.fixture
def organization(shared, db):
    return shared[0]


@pytest.fixture
def team(shared, in_scope):
    return shared[1]
