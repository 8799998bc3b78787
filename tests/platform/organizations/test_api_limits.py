"""What a real server cannot show quickly. site/test_limits.py has the rest."""

import asyncio
import errno
import json
import time
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from multitext.organizations.api.limits import VALUE, UserThrottle
from multitext.site.serving import whole_requests

SCALARS = st.none() | st.booleans() | st.integers() | st.text('"\\[]{},: aߒ')
JSON = st.recursive(SCALARS, lambda each: st.lists(each) | st.dictionaries(st.text('"\\:'), each))


def values_in(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    return 1 + sum(map(values_in, value)) if isinstance(value, list) else 1


@given(JSON, st.sampled_from([None, 1]))
def test_values_are_counted_as_the_parser_would_make_them(value, indent):
    body = json.dumps(value, indent=indent, ensure_ascii=False).encode()
    assert len(VALUE.findall(body)) == values_in(value)


def test_a_user_has_6000_requests_each_minute(monkeypatch):
    now, throttle = [time.time()], UserThrottle()
    request = SimpleNamespace(user=SimpleNamespace(is_authenticated=True, pk=1))
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(throttle, "timer", time.time)
    assert sum(throttle.allow_request(request, None) for _ in range(6_001)) == 6_000
    now[0] += 45
    assert (throttle.allow_request(request, None), round(throttle.wait())) == (False, 15)
    now[0] += 16
    assert throttle.allow_request(request, None)


def test_a_body_that_finds_the_disk_full_is_asked_to_come_again(monkeypatch):
    sent = []

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async def receive():
        return {"type": "http.request", "body": bytes(whole_requests.SMALL_BODY + 1)}

    async def send(message):
        sent.append(message)

    monkeypatch.setattr(whole_requests.SpooledTemporaryFile, "rollover", full)
    asyncio.run(whole_requests.WholeRequests(None)({"path": "/", "headers": []}, receive, send))
    assert sent[0]["status"] == 503
