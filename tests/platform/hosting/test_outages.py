"""Redis that refuses or hangs, a database that is gone or full, and their return."""

import errno
import os
import socket
from contextlib import contextmanager

import psycopg
import pytest
from channels.layers import channel_layers
from django.core.cache import cache
from django.db import DatabaseError, OperationalError, connection, transaction
from django.test import Client

from multitext.accounts.actions import create_user, set_password
from multitext.jobs.outages import is_outage
from multitext.organizations import breaker, hints
from multitext.site.serving import cache as redis_cache
from multitext.site.settings import REDIS_CACHE, REDIS_LAYER
from tests.hosting import PASSWORD, is_signed_in, sign_in
from tests.product import submission

SYNC = "/api/v1/orgs/nko/sync/"


@pytest.fixture(params=["refuses", "hangs"])
def broken_redis(request, settings, monkeypatch):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if request.param == "hangs":
            server.listen()
        url = f"redis://127.0.0.1:{server.getsockname()[1]}"
        quick = dict.fromkeys(settings.REDIS_TIMEOUTS, 0.05)
        broken = {**REDIS_CACHE, "LOCATION": url, "OPTIONS": quick}
        settings.CACHES = {**settings.CACHES, "default": broken}
        settings.CHANNEL_LAYERS = {
            "default": {**REDIS_LAYER, "CONFIG": {"hosts": [{"address": url, **quick}]}}
        }
        monkeypatch.setattr(channel_layers, "backends", {})
        for module in (redis_cache, hints):
            monkeypatch.setattr(module, "breaker", breaker.Breaker())
        yield


def test_without_redis_people_sign_in_and_guessing_is_still_stopped(broken_redis, db):
    set_password(user := create_user("awa"), PASSWORD)
    sign_in(client := Client(), "awa")
    assert is_signed_in(client, user)
    for _ in range(10):
        sign_in(Client(), "awa", password="wrong")
    sign_in(client := Client(), "awa")
    assert not is_signed_in(client, user)


def test_without_redis_a_sync_is_stored_and_only_its_hint_is_lost(
    broken_redis, campaign, api_as, django_capture_on_commit_callbacks
):
    client = api_as(campaign.join("awa"))
    (lease,) = client.post(SYNC).json()["assignments"]
    with django_capture_on_commit_callbacks(execute=True):
        answer = client.post(SYNC, {"actions": [submission(lease, "ߊ")]}, format="json")
    assert answer.json()["results"][0]["status"] == "accepted"
    assert hints.breaker.rests_until
    assert cache.get_or_set("kept", 1) == 1


def test_one_caller_waits_for_redis_and_one_finds_it_back():
    guard, calls = breaker.Breaker(), []

    def works(action=lambda: None):
        try:
            with guard.trying():
                calls.append(action)
                action()
        except breaker.RedisDownError:
            return False
        return True

    def fail():
        raise TimeoutError

    assert (works(fail), works(), len(calls)) == (False, False, 1)
    guard.rests_until -= breaker.REST_SECONDS
    meanwhile = []
    assert works(lambda: meanwhile.append(works()))
    assert (meanwhile, works()) == ([False], True)


@contextmanager
def failing_database():
    """A real error of each database: SQLite's file may not grow, and PostgreSQL hangs up."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count=1")
        else:
            with psycopg.connect(os.environ["DATABASE_URL"]) as other:
                ours = connection.connection.info.backend_pid
                other.execute("SELECT pg_terminate_backend(%s, 5000)", [ours])
    try:
        yield
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_a_failing_database_gets_503_and_the_same_request_works_later(campaign, api_as):
    client = api_as(campaign.join("awa"))
    client.raise_request_exception = False
    (lease,) = client.post(SYNC).json()["assignments"]
    body = {"actions": [submission(lease, "ߊ" * 9000)]}
    with failing_database():
        answer = client.post(SYNC, body, format="json")
    assert (answer.status_code, answer["Retry-After"]) == (503, "10")
    assert "Try again" in answer.json()["detail"]
    assert client.post(SYNC, body, format="json").json()["results"][0]["status"] == "accepted"


@pytest.mark.parametrize(
    ("error", "status"),
    [(OSError(errno.ENOSPC, "Full"), 503), (OperationalError(), 503), (ZeroDivisionError(), 500)],
)
def test_a_page_says_so_also_when_middleware_fails(cast, error, status):
    def fail(*args):
        raise error

    client = Client(raise_request_exception=False)
    client.force_login(cast.owner.user)
    with connection.execute_wrapper(fail):
        page = client.get("/")
    assert page.status_code == status
    assert "still on your device" in page.text


def test_a_wrong_query_is_no_outage(db):
    with pytest.raises(DatabaseError) as found, transaction.atomic():
        connection.cursor().execute("SELECT * FROM nowhere")
    assert not is_outage(found.value)
