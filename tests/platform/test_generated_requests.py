"""Schemathesis makes requests from the API's own schema, and none may be a server error.

MULTITEXT_EXAMPLES asks for more of each operation, and MULTITEXT_SEED for others.
"""

import os
import re
import socket
import subprocess
from collections import Counter

import pytest
import schemathesis
from django.test import Client
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.calls import ORG
from tests.tenant import gathered, undone
from tests.visitors import arguments_for, tenant_with_unused_rows, with_token

EXAMPLES = int(os.environ.get("MULTITEXT_EXAMPLES", "3"))
SEED = int(os.environ.get("MULTITEXT_SEED", "0"))
VALID = {(method, ORG + path): data or {} for _, method, path, data in gathered("CALLS")}
"""Each operation, with input that it accepts. test_api_endpoints.py shows that none is missing."""

pytestmark = pytest.mark.usefixtures("db", "sealed")


@pytest.fixture(scope="module")
def tenant(module_db):
    return module_db(tenant_with_unused_rows)


@pytest.fixture(scope="module")
def token(module_db, tenant):
    return module_db(lambda: with_token(tenant.owner)).defaults["HTTP_AUTHORIZATION"]


@pytest.fixture(scope="module")
def schema(module_db):
    handler = Client().handler  # unlike the real one, it leaves the test's connection open

    def site(environ, start_response):
        with undone():
            response = handler(environ)
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
        return [response.getvalue()]

    return module_db(
        lambda: schemathesis.openapi.from_wsgi("/api/schema/", site, config=schemathesis.Config())
    )


@pytest.fixture(scope="module")
def statuses():
    """Counts them, for `pytest -s` to show."""
    counts = Counter()
    yield counts
    operations = {key[:2] for key in counts}
    accepted = {key[:2] for key in counts if key[2] < 300}
    summary = f"{counts.total():,} requests to {len(operations)} operations"
    by_status = Counter(key[2] for key in counts.elements())
    print(f"\n{summary}, of which {len(accepted)} accepted some: {by_status}")  # noqa: T201


@pytest.fixture
def sealed(monkeypatch, settings):
    """No request can reach a host or start a process, and the test fails if one tries."""
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("This test has no network.")

    settings.CACHES = {**settings.CACHES, "default": settings.CACHES["local"]}
    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(subprocess.Popen, "_execute_child", refuse)
    yield
    assert attempts == []


@st.composite
def cases(draw, operation, modes, ids, valid):
    """Generated input names nothing that exists, so most cases are valid but for a few fields."""
    case = draw(operation.as_strategy(draw(st.sampled_from(modes)), path_parameters=ids))
    case.path_parameters = ids
    fields = case.query if operation.method.upper() == "GET" else case.body
    if fields and isinstance(fields, dict) and draw(st.integers(0, 2)) < 2:
        kept = draw(st.lists(st.sampled_from(list(fields)), min_size=1, max_size=3))
        generated = {name: fields[name] for name in kept}
        fields.clear()
        fields |= valid | generated
    return case


@pytest.mark.parametrize(("method", "path"), VALID)
def test_no_generated_request_is_a_server_error(method, path, schema, tenant, token, statuses):
    operation, arguments = schema[path][method], arguments_for(method, tenant)
    ids = {name: arguments[name] for name in re.findall(r"{(\w+)}", path)}
    takes_input = operation.body or operation.query
    modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]

    @seed(SEED)
    @settings(
        max_examples=EXAMPLES if takes_input else 1,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases(operation, modes, ids, VALID[method, path]))
    def ask(case):
        status = case.call(headers={"Authorization": token}).status_code
        statuses[method, path, status] += 1
        assert status < 500, (case.query, case.body)

    ask()
