"""A real server with little memory refuses what is past its limits, and goes on serving."""

import http.client
import io
import json
import struct
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import repeat
from urllib.parse import urlsplit

import psutil
import pytest
from urllib3 import encode_multipart_formdata
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from multitext.site.asgi import THREADS
from tests.low_rate import RATE
from tests.product import Product

MB = 2**20
HEADROOM = 400 * MB
"""Above the idle server. The stacks of its threads count, and take 128 MB of it."""
API = "/api/v1/orgs/nko/"
TEAM = """
import json
from multitext.organizations.actions.organizations import create_organization
from tests.visitors import OPERATOR, add_member, scope, signed_in, with_token
with scope(create_organization("nko").pk):
    members = [add_member(OPERATOR, name, role="owner") for name in ("sender", "hasty", "other")]
headers = {str(member): with_token(member).defaults["HTTP_AUTHORIZATION"] for member in members}
print(json.dumps(headers | {"cookie": signed_in(members[0].user).defaults["HTTP_COOKIE"]}))
"""


class Site(Product):
    def line(self):
        return closing(http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=60))

    def ask(self, path, body=None, kind="application/json", by="sender", **headers):
        """A server that refuses early hangs up on the rest, but its answer can still be read."""
        headers |= {"Authorization": self.keys[by], "Content-Type": kind}
        with self.line() as line:
            with suppress(ConnectionError):
                line.request("GET" if body is None else "POST", path, body, headers)
            response = line.getresponse()
            response.text = response.read1().decode()
        return response


@pytest.fixture(scope="module")
def capped(tmp_path_factory, migrated):
    with Site(tmp_path_factory.mktemp("capped"), copy_of=migrated) as site:
        site.use_settings("tests.low_rate")
        site.keys = json.loads(site.run("shell", "-c", TEAM).splitlines()[-1])
        site.serve()
        site.process = psutil.Process(site.server.pid)
        site.process.rlimit(psutil.RLIMIT_DATA, [site.process.memory_info().data + HEADROOM] * 2)
        yield site


@pytest.fixture
def site(capped):
    earlier = len(capped.log())
    yield capped
    assert capped.ask(API + "sync/", b"{}", by="other").status == 200
    assert "Traceback" not in capped.log()[earlier:]


def listing(name, item, count):
    return b'{"%s": [%s]}' % (name, b",".join([item] * count))


def upload(*files, **fields):
    parts = [*fields.items(), *(("files", each) for each in files)]
    return encode_multipart_formdata(parts)


def zip_of(*pieces):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("eng_Latn", "w") as file,
    ):
        file.writelines(pieces)
    return packed.getvalue()


def zip_that_lists(count):
    """One file, listed many times."""
    packed = zip_of(b"One.")
    start = packed.index(b"PK\1\2")
    entries = packed[start:-22] * count
    end = struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, len(entries), start, 0)
    return packed[:start] + entries + end


@pytest.mark.parametrize(
    ("path", "length"),
    [(API + "uploads/", 2**31 + 1), ("/accounts/login/", 10 * MB + 1), (API + "sync/", 2**30)],
)
def test_a_body_that_is_too_long_is_refused_before_it_is_sent(site, path, length):
    response = site.ask(path, b"{", **{"Content-Length": length})
    assert (response.status, "at most" in response.text) == (413, True)


def test_an_endless_chunked_body_is_cut_off(site):
    assert site.ask(API + "sync/", repeat(b" " * MB, 1_000)).status == 413


def test_an_endless_header_is_cut_off(site):
    with site.line() as line:
        line.send(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ")
        with pytest.raises(ConnectionError):
            line.send(repeat(b"a" * MB, 1_000))
        assert b" 400 " in line.sock.recv(100)


def test_bodies_that_never_finish_do_not_fill_the_memory(site):
    head = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    most = head % (10 * MB) + b" " * (10 * MB - 1)
    before = site.process.memory_info().data
    with ExitStack() as lines:
        for _ in range(10):
            lines.enter_context(site.line()).send(most)
        assert site.process.memory_info().data < before + 20 * MB
        assert site.ask(API + "me/").status == 200


def test_the_largest_bodies_take_turns_and_leave_nothing_behind(site):
    # One wide character makes Python store each of the others in four bytes.
    action = {"id": "1", "type": "submit", "assignment": 1, "text": "𞤀" + "a" * 9 * MB}
    body = json.dumps({"actions": [action]}, ensure_ascii=False).encode()
    with ThreadPoolExecutor(THREADS // 2) as pool:
        answers = list(pool.map(site.ask, repeat(API + "sync/"), repeat(body, THREADS // 2)))
    assert all(each.status == 200 and "rejected" in each.text for each in answers)


@pytest.mark.parametrize(
    ("path", "make", "status", "cause"),
    [
        ("sync/", lambda: [listing(b"actions", b"{}", 201)], 400, "200"),
        ("sync/", lambda: [listing(b"holding", b"1", 5_001)], 400, "5000"),
        ("sync/", lambda: [listing(b"actions", b"[[]]", 2_000_000)], 413, "50,000 values"),
        ("sync/", lambda: [b"[" * 40_000], 400, "nested too deeply"),
        ("sync/", lambda: [b'"\\' * 20_000 + b'\\"' * MB], 400, "JSON parse error"),
        ("help/", lambda: [listing(b"assignments", b'"x"', 40_000)], 400, "at most 50 items"),
        ("datasets/", lambda: upload(**dict.fromkeys(map(str, range(1_001)), "")), 413, "fields"),
        ("datasets/", lambda: upload(*[("eng_Latn", "One.")] * 1_001), 413, "files"),
        (
            "datasets/",
            lambda: upload(("a.zip", zip_of(*[b"a" * MB] * 65)), slug="a"),
            400,
            "unpacks",
        ),
        (
            "datasets/",
            lambda: upload(("a.zip", zip_that_lists(10**6)), slug="a"),
            400,
            "many files",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_much_at_once_is_refused_with_its_cause(site, path, make, status, cause):
    response = site.ask(API + path, *make())
    assert (response.status, cause in response.text) == (status, True), response.text


def test_the_largest_sync_is_within_the_limits(site):
    """Punctuation in a text is no value."""
    action = {"type": "submit", "assignment": 1, "text": '[{",' * 500, "error_types": ["a"] * 30}
    actions = [{"id": f"full-{n}", **action} for n in range(200)]
    body = json.dumps({"actions": actions, "holding": list(range(5_000))})
    assert site.ask(API + "sync/", body).status == 200


def test_a_long_message_closes_its_socket(site):
    address, cookie = site.url.replace("http", "ws"), {"Cookie": site.keys["cookie"]}
    with connect(
        f"{address}/ws/orgs/nko/", origin=site.url, additional_headers=cookie, proxy=None
    ) as page:
        page.send("a" * 20 * MB)  # it travels compressed
        with pytest.raises(ConnectionClosedError, match="1009"):
            [page.recv(timeout=20) for _ in range(10)]


def test_a_burst_gets_exactly_its_rate_and_is_told_how_long_to_wait(site):
    with ThreadPoolExecutor(THREADS) as pool:
        answers = list(pool.map(lambda _: site.ask(API, by="hasty"), range(RATE + 50)))
    assert Counter(each.status for each in answers) == {200: RATE, 429: 50}
    assert all(
        0 < int(each.headers["Retry-After"]) <= 3600 for each in answers if each.status > 200
    )
