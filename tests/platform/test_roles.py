"""Every kind of visitor against every page, download, socket and job.

test_api_endpoints.py does the same for the API, and test_tenancy_sweep.py for the admin's pages.
"""

import asyncio
from itertools import product

import pytest
from asgiref.sync import async_to_sync

from multitext.accounts.queries import setup_key
from multitext.jobs.running import start
from multitext.organizations.actions.invitations import invite
from multitext.organizations.actions.members import add_member
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.site import asgi
from multitext.site.settings import LOCAL_LAYER
from multitext.volunteers.queries import link_of
from tests import visitors
from tests.calls import ORG
from tests.pages import PAGES, SOCKETS
from tests.tenant import Tenant, path_of, routes
from tests.visitors import asks_to_sign_in, signed_in

USERS = {"outsider", "deactivated", "operator", *Role.values}
ADMITTED = {
    "anyone": {"anonymous", *USERS},
    "user": USERS,
    "translator": {"translator", "coordinator", "owner"},
    "coordinator": {"coordinator", "owner"},
    "owner": {"owner"},
    "operator": {"operator"},
    "nobody": set(),
}
SWEPT = {"anonymous", "outsider", "owner"}
"""test_tenancy_sweep.py sends these to each of an organization's URLs, with every method."""

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(scope="module")
def tenant(module_db):
    return module_db(lambda: Tenant("nko"))


@pytest.fixture(scope="module")
def everyone(module_db, tenant):
    def make():
        with scope(create_organization("other").pk):
            outsider = add_member(OPERATOR, "outsider", role="owner")
        members = {role: getattr(tenant, role) for role in Role.values} | {"outsider": outsider}
        users = {role: member.user for role, member in members.items()}
        return {
            "anonymous": visitors.Visitor(),
            "deactivated": visitors.deactivated_owner(tenant)[0],
            "operator": signed_in(visitors.operator()),
            **{role: signed_in(user) for role, user in users.items()},
        }

    return module_db(make)


@pytest.fixture(scope="module")
def secrets(module_db, tenant):
    """The right ones, by the path that takes them."""

    def make():
        with scope(tenant.organization.pk):
            (_, url), link = invite(tenant.owner), link_of(tenant.campaign.project)
        return {
            "/join/{secret}/": {"secret": url.split("/")[-2]},
            "/setup/{key}/": {"key": setup_key()},
            "/volunteer/{number}/{key}/": {"number": link.pk, "key": link.key},
            "/accounts/password/reset/key/{uidb36}-{key}/": {"uidb36": "0", "key": "used"},
        }

    return module_db(make)


def test_every_url_has_a_row():
    paths = {path_of(route) for route, _ in routes()}
    pages = {path for path in paths if not path.startswith((ORG, "/admin/"))} | {"/admin/"}
    assert pages == PAGES.keys(), "Say in tests/pages.py who may open it."
    assert {path_of(route) for route, _ in routes(asgi.sockets.routes)} == SOCKETS.keys()


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_open_to_its_roles_and_to_no_other(path, tenant, everyone, secrets):
    url = path.format(**secrets.get(path, tenant.arguments))
    in_organization = path.startswith("/orgs/")
    for method, lowest in PAGES[path].items():
        if lowest == "-":
            assert everyone["owner"].generic(method, url).status_code == 405, method
            continue
        for who in sorted(everyone.keys() - SWEPT if in_organization else everyone):
            response = everyone[who].generic(method, url)
            seen = (who, method, response.status_code, response.get("Location"))
            if who in ADMITTED[lowest]:
                assert response.status_code in (200, 302, 400), seen
                assert lowest == "anyone" or not asks_to_sign_in(response), seen
            elif in_organization:
                assert response.status_code == 404, seen
            else:
                assert response.status_code == 404 or asks_to_sign_in(response), seen


def is_refused(who, response):
    return asks_to_sign_in(response) if who == "anonymous" else response.status_code == 404


@pytest.mark.parametrize(
    ("starter", "role", "lowest"),
    [
        ("translator", "translator", "translator"),
        ("colleague", "translator", "coordinator"),
        ("coordinator", "coordinator", "coordinator"),
        ("owner", "coordinator", "coordinator"),
        ("owner", "owner", "owner"),
    ],
)
def test_a_jobs_log_and_file_are_for_its_role_and_a_translators_own(
    starter, role, lowest, tenant, everyone
):
    with scope(tenant.organization.pk):
        by = getattr(tenant, starter, None) or add_member(OPERATOR, starter)
        job = start(by, "Private", "tests.jobs.write", {"text": "Private"}, role=role, here=True)
    for who, client in everyone.items():
        for root, end in product(["/orgs/nko/", "/api/v1/orgs/nko/"], ["", "file/"]):
            response = client.get(f"{root}jobs/{job.pk}/{end}")
            assert (b"Private" in response.getvalue()) == (who in ADMITTED[lowest]), (who, root)
            assert who in ADMITTED[lowest] or is_refused(who, response), (who, root)
        listed = b"Private" in client.get("/api/v1/orgs/nko/jobs/").content
        assert listed == (who in ADMITTED[lowest] & ADMITTED["coordinator"]), who
        # A comparison is a job too, but its URLs open no other.
        assert is_refused(who, client.get(f"/orgs/nko/models/comparisons/{job.pk}/file/")), who


@async_to_sync
async def accepts(path, cookie):
    heard, said = asyncio.Queue(), []
    heard.put_nowait({"type": "websocket.connect"})

    async def send(message):
        said.append(message["type"])
        heard.put_nowait({"type": "websocket.disconnect", "code": 1000})

    headers = [(b"origin", b"http://localhost"), (b"cookie", cookie.encode())]
    await asgi.router({"type": "websocket", "path": path, "headers": headers}, heard.get, send)
    return said == ["websocket.accept"]


@pytest.mark.parametrize(("path", "lowest"), SOCKETS.items())
def test_a_socket_is_open_to_its_roles_and_to_no_other(
    path, lowest, tenant, everyone, settings, monkeypatch
):
    settings.REDIS_URL, settings.CHANNEL_LAYERS = "", {"default": LOCAL_LAYER}
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)  # it has the rows
    url = path.format(**tenant.arguments)
    cookies = {who: client.defaults.get("HTTP_COOKIE", "") for who, client in everyone.items()}
    assert {who for who, cookie in cookies.items() if accepts(url, cookie)} == ADMITTED[lowest]
