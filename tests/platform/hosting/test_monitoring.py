import asyncio
import io
import json
import logging
from collections import Counter
from uuid import uuid4

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from multitext.accounts.models import User
from multitext.jobs.actions import enqueue
from multitext.jobs.tasks import run_jobs
from multitext.site.monitoring import pulse, sync_times
from multitext.site.monitoring.logs import JSONFormatter, TextFormatter
from tests.campaign import Campaign

TOKEN, PRIVATE = "t" * 20, "ߜߎ߲߬ߘߏ"


@pytest.fixture
def log():
    handler, root = logging.StreamHandler(io.StringIO()), logging.getLogger()
    handler.setFormatter(JSONFormatter())
    handler.lines = lambda: [json.loads(each) for each in handler.stream.getvalue().splitlines()]
    level = root.level
    root.setLevel(logging.DEBUG)
    root.addHandler(handler)
    yield handler
    root.removeHandler(handler)
    root.setLevel(level)


@pytest.fixture
def scrape(settings, db, monkeypatch):
    settings.METRICS_TOKEN = TOKEN
    monkeypatch.setattr(sync_times, "_counts", Counter())
    monkeypatch.setattr(sync_times, "KEY", uuid4().hex)

    def read():
        text = Client().get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        return {
            (each.name.removeprefix("multitext_"), *each.labels.values()): each.value
            for family in text_string_to_metric_families(text)
            for each in family.samples
        }

    return read


def without_database():
    def fail(*args):
        raise OperationalError

    return connection.execute_wrapper(fail)


def test_a_failed_request_is_logged_by_its_route_and_not_its_address(log, db):
    with without_database():
        Client(raise_request_exception=False).get(f"/setup/{PRIVATE}/?q={PRIVATE}")
        Client(raise_request_exception=False).get(f"/accounts/login/?next=/join/{PRIVATE}/")
    assert PRIVATE not in log.stream.getvalue()
    assert "%DF" not in log.stream.getvalue()
    failure, access = log.lines()[-2:]
    assert failure["errors"][0]["type"] == "django.db.utils.OperationalError"
    assert (access["route"], access["method"], access["status"]) == ("accounts/login/", "GET", 503)


def test_a_terminals_log_holds_no_path_either(log, db):
    log.setFormatter(TextFormatter())
    with without_database():
        Client(raise_request_exception=False).get(f"/join/{'ab' * 16}/")
    assert "route=join/" in log.stream.getvalue()
    assert "abab" not in log.stream.getvalue()


@pytest.mark.parametrize("details", [False, True])
def test_a_terminals_log_quotes_an_error_only_when_asked(log, details):
    log.setFormatter(TextFormatter(details=details))
    try:
        raise OSError(28, PRIVATE) from ValueError(PRIVATE)
    except OSError as error:
        logging.getLogger("multitext.jobs").exception("Job %s: %r", 7, error)
    written = log.stream.getvalue()
    assert (PRIVATE in written) == details
    assert all(each in written for each in ("Job 7", "ValueError", "raise OSError", "28"))


def test_errors_tasks_and_libraries_put_no_text_in_the_log(log, db):
    User.objects.create(username=PRIVATE)
    try:
        with transaction.atomic():
            User.objects.create(username=PRIVATE)
    except IntegrityError as error:
        logging.getLogger("multitext.jobs").exception("Job %s: %s %r", 7, PRIVATE, error)
    logging.getLogger("asyncio").error(f"put together with {PRIVATE}", extra={"data": PRIVATE})
    logging.getLogger("kombu").warning("Odd: %s", {PRIVATE: 1})
    run_jobs.apply(kwargs={PRIVATE: PRIVATE})
    assert PRIVATE not in log.stream.getvalue()
    ours, library, task = (each for each in log.lines() if each["level"] == "ERROR")
    assert ours["message"] == "Job 7: … 'IntegrityError'"
    assert {"sqlstate", "sqlite_errorname"} & set(ours["errors"][1])
    assert library["at"].startswith("test_monitoring:")
    assert "multitext.jobs.tasks.run_jobs" in task["message"]


def test_health_tells_a_living_process_from_a_ready_one(client, db):
    assert client.get("/readyz").json()["background"] is False
    pulse.note_task()
    assert all(client.get("/readyz").json().values())
    with without_database():
        statuses = [client.get(f"/{each}").status_code for each in ("livez", "healthz", "readyz")]
    assert statuses == [200, 503, 503]


@pytest.mark.parametrize(("token", "offered"), [("", "Bearer "), (TOKEN, ""), (TOKEN, "Bearer é")])
def test_metrics_are_for_the_holder_of_their_token(client, settings, token, offered):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 404


def test_metrics_count_queues_and_leases(scrape, in_scope, clock, django_assert_num_queries):
    campaign = Campaign(segments=60, lease_seconds=60)
    campaign.join("awa")
    campaign.leases("awa")
    enqueue("note", "tests.jobs.write")
    found = scrape()
    assert (found["assignments_waiting", "0"], found["leases", "live"]) == (10, 50)
    assert (found["jobs", "chore", "waiting"], found["jobs", "gpu", "running"]) == (1, 0)
    clock.advance(minutes=2)
    with django_assert_num_queries(2):  # the waiting rounds are not counted again
        found = scrape()
    assert found["leases", "expired"] == 50
    assert found["oldest_job_seconds", "chore", "waiting"] >= 120
    with without_database():
        found = scrape()
    assert (found["up", "database"], found["up", "cache"]) == (0, 1)


def test_syncs_are_timed_and_other_requests_are_not(scrape, settings, monkeypatch):
    async def answer(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})

    monkeypatch.setattr(sync_times, "_keep_sharing", lambda: None)
    for path in ("/api/v1/orgs/nko/sync/", "/api/v1/orgs/nko/datasets/sync/"):
        request = {"path": path, "method": "POST"}
        asyncio.run(sync_times.TimedSyncs(answer)(request, None, lambda _: asyncio.sleep(0)))
    for seconds in (0.2, 0.3):
        sync_times.observe(503, seconds)
        if settings.REDIS_URL:
            sync_times.share()
    found = scrape()
    assert (found["sync_seconds_count", "2xx"], found["sync_seconds_sum", "5xx"]) == (1, 0.5)
    assert [found["sync_seconds_bucket", bound, "5xx"] for bound in ("0.2", "+Inf")] == [1, 2]
