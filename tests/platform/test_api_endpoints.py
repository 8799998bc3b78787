"""Who may call what, and what holds for every endpoint."""

import json
import re
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from multitext.datasets.actions import import_dataset
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests.campaign import Campaign, sentences, table
from tests.tenant import Tenant, gathered, undone

ORG = "/api/v1/orgs/{org}/"
CALLS = gathered("CALLS")

BAD_TEXTS = ["\0", "a\0b", "9" * 30, "-" + "9" * 30, "9" * 5_000, "x" * 60_000, " ", "%", "ߒ"]
BAD_JSON = [*BAD_TEXTS, "\ud800", None, True, -1, 2**31, 10**30, 1.5, [], [[]], [None], {"a": {}}]

each_call = pytest.mark.parametrize(
    ("lowest", "method", "path", "data"), CALLS, ids=[" ".join(call[:3]) for call in CALLS]
)


pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture(scope="module")
def tenant(module_db):
    return module_db(tenant_with_unused_rows)


def tenant_with_unused_rows():
    tenant = Tenant("nko")
    with scope(tenant.organization.pk):
        import_dataset(OPERATOR, "unused", table(eng_Latn=sentences(1)))
        Campaign(slug="unstarted")
    return tenant


@pytest.fixture
def schema(db):
    return APIClient().get("/api/schema/").json()


def call(client, method, path, data, arguments):
    if method == "DELETE":
        arguments = {**arguments, "dataset": "unused", "project": "unstarted"}
    url = (ORG + path).format(**arguments)
    with undone():
        if method == "GET":
            return client.get(url, data)
        if isinstance(data, dict) and isinstance(data.get("files"), bytes):
            return client.post(url, {**data, "files": SimpleUploadedFile("text", data["files"])})
        if isinstance(data, dict) and isinstance(data.get("files"), tuple):
            files = [SimpleUploadedFile(f"text{n}", each) for n, each in enumerate(data["files"])]
            return client.post(url, {**data, "files": files})
        return client.generic(method, url, json.dumps(data), "application/json")


def test_the_table_has_every_endpoint(schema):
    described = {
        (method.upper(), path) for path in schema["paths"] for method in schema["paths"][path]
    }
    assert described == {("GET", "/api/v1/orgs/")} | {(m, ORG + path) for _, m, path, _ in CALLS}


@each_call
def test_a_call_is_open_from_its_role_up_and_missing_below(
    lowest, method, path, data, tenant, api_as
):
    for role in Role.values:
        member = getattr(tenant, role)
        response = call(api_as(member), method, path, data, tenant.arguments)
        if member.has_role(lowest):
            assert response.status_code in (200, 201, 202, 204), (role, response.content)
        else:
            assert (response.status_code, response.json()) == (404, {"detail": "Not found."}), role


@each_call
def test_a_deactivated_member_finds_nothing(lowest, method, path, data, tenant, api_as):
    client = api_as(tenant.coordinator)
    api_as(tenant.owner).patch(
        "/api/v1/orgs/nko/members/nko-coordinator/", {"is_active": False}, format="json"
    )
    assert call(client, method, path, data, tenant.arguments).status_code == 404


@each_call
def test_bad_input_is_never_a_server_error(lowest, method, path, data, tenant, api_as):
    owner = api_as(tenant.owner)
    is_json = method != "GET" and "files" not in (data or {})
    values = BAD_JSON if is_json else BAD_TEXTS
    bodies = [{**data, name: value} for name, value in product(data or {}, values)]
    bodies += BAD_JSON if is_json else [{**(data or {}), "cursor": text} for text in BAD_TEXTS]
    for body in bodies:
        assert call(owner, method, path, body, tenant.arguments).status_code < 500, body
    for name, text in product(re.findall(r"{(\w+)}", ORG + path), BAD_TEXTS):
        assert call(owner, method, path, data, {**tenant.arguments, name: text}).status_code < 500


@pytest.mark.parametrize(
    ("method", "path", "data"),
    [call[1:] for call in CALLS if call[1] != "GET" and call[3] and call[2] != "sync/"],
)
def test_no_request_can_set_the_organization(method, path, data, tenant, api_as):
    data = {**data, "organization": tenant.organization.pk}
    response = call(api_as(tenant.owner), method, path, data, tenant.arguments)
    assert (response.status_code, list(response.json())) == (400, ["organization"])


@pytest.mark.parametrize(("path", "data"), [call[2:] for call in CALLS if call[1] == "GET"])
def test_more_rows_take_no_more_queries(path, data, tenant, api_as):
    owner = api_as(tenant.owner)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert call(owner, "GET", path, data, tenant.arguments).status_code == 200
        return len(captured)

    before = queries()
    with scope(tenant.organization.pk):
        for username in ("awa", "binta"):
            create_token(OPERATOR, tenant.campaign.join(username, level=3))
            for lease in tenant.campaign.leases(username) * 2:
                tenant.campaign.send(username, "submit", lease, username)
            Campaign(slug=username)
    assert queries() == before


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
