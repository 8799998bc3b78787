"""Who may call what, and what holds for every endpoint."""

import json
import re
from itertools import product
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import is_valid_path

from multitext.organizations.actions.tokens import create_token
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests import visitors
from tests.calls import ORG
from tests.campaign import Campaign
from tests.tenant import gathered, routes

CALLS = gathered("CALLS")
EXAMPLES = {
    (method, path): [data for _, *other, data in CALLS if other == [method, path]]
    for _, method, path, _ in CALLS
}

BAD_TEXTS = ["\0", "a\0b", "9" * 30, "-" + "9" * 30, "9" * 5_000, "x" * 60_000, " ", "%", "ߒ"]
BAD_BODIES = ["\ud800", None, True, -1, 1.5, [], [[]], [None], {"a": {}}]
BAD_JSON = [*BAD_TEXTS, *BAD_BODIES, 2**31, 10**30]
NOT_FOUND = (404, {"detail": "Not found."})

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(scope="module")
def tenant(module_db):
    return module_db(visitors.tenant_with_unused_rows)


@pytest.fixture(scope="module")
def clients(module_db, tenant):
    def make():
        members = {role: visitors.with_token(getattr(tenant, role)) for role in Role.values}
        shut_out = [*visitors.deactivated_owner(tenant), visitors.signed_in(visitors.operator())]
        browser = visitors.signed_in(tenant.owner.user)
        return SimpleNamespace(**members, browser=browser, shut_out=shut_out)

    return module_db(make)


@pytest.fixture(scope="module")
def schema(module_db):
    return module_db(lambda: Client().get("/api/schema/").json())


def call(client, method, path, data, tenant, **arguments):
    url = (ORG + path).format(**visitors.arguments_for(method, tenant) | arguments)
    if method == "GET":
        return client.get(url, data)
    if isinstance(data, dict) and isinstance(data.get("files"), bytes):
        return client.post(url, {**data, "files": SimpleUploadedFile("text", data["files"])})
    if isinstance(data, dict) and isinstance(data.get("files"), tuple):
        files = [SimpleUploadedFile(f"text{n}", each) for n, each in enumerate(data["files"])]
        return client.post(url, {**data, "files": files})
    return client.generic(method, url, json.dumps(data), "application/json")


def bad_inputs(operation, examples):
    """Each field with each bad value. Input that it has no use for is tried only once."""
    is_json = "application/json" in operation.get("requestBody", {}).get("content", {})
    is_paged = any(each["name"] == "cursor" for each in operation["parameters"])
    for data in filter(None, examples):
        for name, value in product(data, BAD_JSON if is_json else BAD_TEXTS):
            yield {**data, name: value}
    for text in BAD_TEXTS if is_paged else BAD_TEXTS[:1]:
        yield {**(examples[0] or {}), "cursor": text}
    if is_json:
        yield from BAD_BODIES


def test_the_table_has_every_endpoint(schema):
    described = {
        (method.upper(), path) for path in schema["paths"] for method in schema["paths"][path]
    }
    assert described == {("GET", "/api/v1/orgs/")} | {(m, ORG + path) for _, m, path, _ in CALLS}
    assert len({path for _, path in described}) == sum(
        route.startswith("api/v1/") for route, _ in routes()
    ), "The schema leaves an endpoint out."


@pytest.mark.parametrize(
    ("lowest", "method", "path", "data"), CALLS, ids=[" ".join(call[:3]) for call in CALLS]
)
def test_a_call_is_open_from_its_role_up_and_missing_below(
    lowest, method, path, data, tenant, clients
):
    for role in Role.values:
        response = call(getattr(clients, role), method, path, data, tenant)
        if getattr(tenant, role).has_role(lowest):
            assert response.status_code in (200, 201, 202, 204), (role, response.content)
        else:
            assert (response.status_code, response.json()) == NOT_FOUND, role
    for client in clients.shut_out:
        response = call(client, method, path, data, tenant)
        assert (response.status_code, response.json()) == NOT_FOUND


@pytest.mark.parametrize(("method", "path"), EXAMPLES)
def test_bad_input_is_never_a_server_error(method, path, tenant, clients, schema):
    examples = EXAMPLES[method, path]
    for body in bad_inputs(schema["paths"][ORG + path][method.lower()], examples):
        assert call(clients.owner, method, path, body, tenant).status_code < 500, body
    for name, text in product(re.findall(r"{(\w+)}", path), BAD_TEXTS):
        if is_valid_path((ORG + path).format(**tenant.arguments | {name: text})):
            response = call(clients.owner, method, path, examples[0], tenant, **{name: text})
            assert response.status_code < 500, (name, text)


@pytest.mark.parametrize("text", BAD_TEXTS, ids=range(len(BAD_TEXTS)))
def test_a_bad_organization_or_path_is_not_found(text, tenant, clients):
    """All endpoints enter their organization by one door, and share one page for no match."""
    for client in (clients.owner, clients.browser):
        assert call(client, "GET", "me/", None, tenant, org=text).status_code == 404
        assert call(client, "POST", f"{text}/", None, tenant).status_code == 404


@pytest.mark.parametrize(
    ("method", "path", "data"),
    [call[1:] for call in CALLS if call[1] != "GET" and call[3] and call[2] != "sync/"],
)
def test_no_request_can_set_the_organization(method, path, data, tenant, clients):
    data = {**data, "organization": tenant.organization.pk}
    response = call(clients.owner, method, path, data, tenant)
    assert (response.status_code, list(response.json())) == (400, ["organization"])


def test_more_rows_take_no_more_queries(tenant, clients):
    def queries(path, data):
        with CaptureQueriesContext(connection) as captured:
            assert call(clients.owner, "GET", path, data, tenant).status_code == 200, path
        return len(captured)

    def counts():
        return {path: queries(path, data) for _, method, path, data in CALLS if method == "GET"}

    before = counts()
    with scope(tenant.organization.pk):
        for username in ("awa", "binta"):
            create_token(OPERATOR, tenant.campaign.join(username, level=3))
            for lease in tenant.campaign.leases(username) * 2:
                tenant.campaign.send(username, "submit", lease, username)
            Campaign(slug=username)
    assert counts() == before


def test_the_schema_is_valid_and_raises_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert (tmp_path / "schema.yml").read_text().startswith("openapi: 3")


def test_every_operation_is_described_and_takes_a_token(schema):
    assert schema["components"]["securitySchemes"]["tokenAuth"]["name"] == "Authorization"
    for operation in (each for path in schema["paths"].values() for each in path.values()):
        assert {"tokenAuth": []} in operation["security"]
        assert operation["description"]


def test_the_docs_page_has_no_inline_script_and_names_no_other_host(client, db):
    page = client.get("/api/docs/").text
    links = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert page.count("<script") == page.count("<script src=") > 0
    assert all(re.match("/[^/]", link) for link in links)
    assert [client.get(link).status_code for link in links] == [200] * len(links)
    assert '"validatorUrl": null' in client.get("/api/docs/?script").text
