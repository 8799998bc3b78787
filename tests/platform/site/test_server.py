"""The real server, with its worker and beat: embedded, or as processes on Redis."""

import http.client
import json
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from multitext.site.asgi import THREADS
from tests.product import submission, wait_for

SESSION = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username=%r))
print(client.session.session_key)
"""


def start_campaign(product, *options, members=1, segments=1):
    (product.folder / "eng_Latn").write_text("Sentence.\n" * segments)
    product.run("org", "create", "nko")
    product.run("dataset", "import", "nko/corpus", "eng_Latn")
    product.run("project", "create", "nko/p", "--dataset=corpus", "--target=nqo_Nkoo", *options)
    return [product.member("nko", f"m{n}", "--language=nqo_Nkoo") for n in range(members)]


def open_socket(product, username=None, org="nko", origin=None):
    key = product.run("shell", "-c", SESSION % username).split()[-1] if username else ""
    return connect(
        f"{product.url.replace('http', 'ws')}/ws/orgs/{org}/",
        origin=origin or product.url,
        additional_headers={"Cookie": f"sessionid={key}"},
        proxy=None,
    )


def test_an_empty_folder_becomes_a_safe_site(empty_product):
    product = empty_product
    product.serve()
    assert "/setup/" in product.log()
    home = product.folder / "home"
    assert stat.S_IMODE((home / "secret-key").stat().st_mode) == 0o600
    status, page = product.request("/no-such-page/")
    assert (status, b"DEBUG" in page) == (404, False)
    assert b"password1" not in product.request("/accounts/signup/")[1]
    product.server.terminate()
    product.server.wait(15)
    assert "Traceback" not in product.log()
    assert {path.name for path in product.folder.iterdir()} == {"home", "serve.log"}


def test_commands_that_start_together_share_one_migration(empty_product):
    product = empty_product
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: product.run("org", "create", f"org{n}"), range(3)))
    assert len(product.json("org", "list")) == 3


@pytest.mark.own_database
def test_the_demo_has_its_own_folder_and_keeps_its_sign_ins(empty_product):
    product = empty_product
    for _ in range(2):
        product.serve("--demo")
        product.server.terminate()
        product.server.wait(15)
    sign_ins = [line for line in product.log().splitlines() if line.startswith("translator ")]
    assert sign_ins[0] == sign_ins[1]
    assert product.json("org", "list") == []
    product.env.update(MULTITEXT_HOME=str(product.folder / "home/demo"), DATABASE_URL="")
    projects = product.json("report", "status", "demo")
    assert [each["project"] for each in projects] == ["nko", "spanish", "notices", "phrases"]
    assert all(round["waiting"] for each in projects[:2] for round in each["rounds"])
    assert all(each["rounds"][1]["submitted"] for each in projects)


def test_racing_members_share_nothing_and_a_power_cut_loses_nothing(product):
    tokens = start_campaign(product, members=4, segments=300)
    product.serve()
    with ThreadPoolExecutor(8) as pool:
        held = list(pool.map(lambda token: product.sync("nko", token)["assignments"], tokens))
        assert len({each["segment"] for leases in held for each in leases}) == 200
        outboxes = [[submission(each, "ߊ") for each in leases] for leases in held]

        def send(member):
            results = product.sync("nko", tokens[member], actions=outboxes[member])["results"]
            return {result["status"] for result in results}

        assert list(pool.map(send, [0, 0, 1, 1, 2, 2, 3, 3])) == [{"accepted"}] * 8
    product.server.kill()
    assert [row["segments"] for row in product.json("report", "work", "nko")] == [50] * 4


def test_beat_frees_an_expired_lease_and_tells_open_pages(product):
    product.use_settings("tests.quick_beat")
    (token,) = start_campaign(product, "--lease=1")
    product.serve()
    if product.env.get("REDIS_URL"):
        product.start("worker", "--concurrency=1")
        product.start("beat")
    product.sync("nko", token)
    with open_socket(product, "m0") as page:
        # Other tests' sites may hint through the same Redis, so the hint alone proves nothing.
        assert json.loads(page.recv(timeout=60))["hint"]
    count = "print(PastHolder.objects.filter(reason='expired').count())"
    wait_for(lambda: product.run("shell", "-c", count).split()[-1] == "1")


def test_only_members_hear_an_organizations_hints(product):
    start_campaign(product)
    product.run("org", "create", "other")
    owner = product.member("nko", "boss", "--role=owner")
    product.serve()
    for stranger in ({}, {"org": "other"}, {"org": "missing"}, {"origin": "http://example.org"}):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(product, "m0" if stranger else None, **stranger)
    with open_socket(product, "m0") as page:
        server = http.client.HTTPConnection(urlsplit(product.url).netloc)
        headers = {"Authorization": f"Token {owner}", "Content-Type": "application/json"}
        server.request("PATCH", "/api/v1/orgs/nko/members/m0/", '{"is_active": false}', headers)
        assert server.getresponse().status == 200
        server.close()
        with pytest.raises(ConnectionClosed):
            [page.recv(timeout=20) for _ in range(10)]


def test_dropped_lines_and_odd_bodies_do_not_stop_the_server(product):
    (token,) = start_campaign(product)
    product.serve()
    address, path = urlsplit(product.url), "/api/v1/orgs/nko/sync/"
    head = f"POST {path} HTTP/1.1\r\nHost: {address.netloc}\r\nAuthorization: Token {token}\r\n"
    head += "Content-Type: application/json\r\nContent-Length: %d\r\n\r\n{"
    with ExitStack() as lines:
        for length in [100, 20 * 2**20] * THREADS + [2**40]:
            line = lines.enter_context(socket.create_connection((address.hostname, address.port)))
            line.sendall((head % length).encode())
        assert b" 413 " in line.recv(100)
        (lease,) = product.sync("nko", token)["assignments"]
    chunks = iter([json.dumps({"actions": [submission(lease, "ߊ")]}).encode()])
    assert b"accepted" in product.request(path, token, chunks)[1]
    assert product.request(path, token, b"[" * 5_000)[0] == 400


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "junk"),
        ("DATABASE_URL", "postgres://host:port/name"),
        ("REDIS_URL", "localhost"),
        ("MULTITEXT_URL", "corpus.example.org"),
        ("MULTITEXT_URL", "http://[x"),
        ("MULTITEXT_STORAGE", "s3://bucket"),
        ("MULTITEXT_LOG_LEVEL", "loud"),
    ],
)
def test_a_mistyped_setting_is_refused_by_name(product, name, value):
    product.env[name] = value
    assert product.attempt("org", "list").stderr.startswith(f"Error: {name} ")


def test_work_goes_on_while_redis_is_down(product):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        product.env["REDIS_URL"] = f"redis://127.0.0.1:{unanswered.getsockname()[1]}"
        (token,) = start_campaign(product, "--grace=0")
        product.serve()
        (lease,) = product.sync("nko", token)["assignments"]
        (result,) = product.sync("nko", token, actions=[submission(lease, "ߊ")])["results"]
    assert result["status"] == "accepted"
