import gc
from contextlib import ExitStack
from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.core.cache import caches
from django.utils import timezone
from hypothesis import settings as hypothesis
from rest_framework.test import APIClient

from multitext.organizations.actions.members import add_member
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests.campaign import Campaign
from tests.product import Product, QuickProduct
from tests.tenant import undone

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # thousands of tests and their modules stay, so no collection need walk them


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    caches["local"].clear()
    caches["default"].key_prefix = uuid4().hex  # clearing would empty a shared Redis


@pytest.fixture
def organization(db):
    """The organization `nko`. Its scope is not entered: a request must do that by itself."""
    return create_organization("nko")


@pytest.fixture
def in_scope(organization):
    """Run the whole test in the organization's scope, to call actions and queries directly."""
    with scope(organization.pk):
        yield


@pytest.fixture
def cast(organization):
    """A member of each role, and the owner of another organization."""
    with scope(organization.pk):
        members = {
            role: add_member(OPERATOR, role, role=role)
            for role in ("owner", "coordinator", "translator")
        }
    with scope(create_organization("other").pk):
        return SimpleNamespace(**members, outsider=add_member(OPERATOR, "outsider", role="owner"))


@pytest.fixture
def campaign(in_scope):
    """One English segment to translate into Nko, without grace time, and nobody to do it yet."""
    return Campaign()


@pytest.fixture
def api_as(db):
    """Make an API client that carries a member's token."""

    def client_of(member):
        with scope(member.organization_id):
            _, secret = create_token(OPERATOR, member)
        return APIClient(headers={"Authorization": f"Token {secret}"})

    return client_of


@pytest.fixture
def clock(monkeypatch):
    """`clock.advance(hours=25)` moves Django's time."""
    real_now = timezone.now
    clock = SimpleNamespace(offset=timedelta())
    clock.advance = lambda **delta: setattr(clock, "offset", clock.offset + timedelta(**delta))
    monkeypatch.setattr(timezone, "now", lambda: real_now() + clock.offset)
    return clock


@pytest.fixture
def empty_product(tmp_path):
    with Product(tmp_path) as product:
        yield product


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A site to copy, which is quicker than to migrate another."""
    with Product(tmp_path_factory.mktemp("migrated")) as product:
        product.run("org", "list")
        yield product


@pytest.fixture
def product(tmp_path, migrated):
    with QuickProduct(tmp_path, copy_of=migrated) as product:
        yield product


@pytest.fixture(scope="module")
def module_db(django_db_setup, django_db_blocker):
    """Call what it gives to make rows that a module's tests share. Each test still needs `db`."""

    def make(build):
        with django_db_blocker.unblock():
            return build()

    with ExitStack() as stack:
        make(lambda: stack.enter_context(undone()))
        yield make
        make(stack.close)
