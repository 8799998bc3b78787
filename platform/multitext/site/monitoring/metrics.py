"""The site's figures for Prometheus. They are read when asked for, and name no organization."""

import shutil
from collections.abc import Callable, Iterator
from itertools import accumulate, product

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.db.models import Count, Min, Q
from django.utils import timezone
from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.core import HistogramMetricFamily as Histogram
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from multitext.jobs.models import UNFINISHED, Job, JobState, Lane
from multitext.organizations.breaker import RedisDownError
from multitext.organizations.scopes import all_organizations
from multitext.site.monitoring import sync_times
from multitext.site.monitoring.health import seconds_since_last_task
from multitext.site.monitoring.store import redis_client
from multitext.site.serving.cache import breaker
from multitext.workflows.models.assignments import LEASED, WAITING, Assignment

RECOUNT_SECONDS = 300


class SiteCollector(Collector):
    """What depends on a service that is down is left out, and `multitext_up` says which."""

    def collect(self) -> Iterator[Metric]:
        sources: dict[str, list[Callable[[], Iterator[Metric]]]] = {
            "database": [_assignments, _leases, _jobs],
            "cache": [_syncs, _tasks],
        }
        up = Gauge("multitext_up", "Whether a service answers.", labels=["service"])
        for service, readers in sources.items():
            try:
                with all_organizations():
                    found = [metric for read in readers for metric in read()]
            except (Error, RedisDownError):
                found = []
            up.add_metric([service], bool(found))
            yield from found
        yield up
        free = shutil.disk_usage(settings.HOME).free
        yield Gauge("multitext_disk_free_bytes", "Room in the data folder.", free)


def _assignments() -> Iterator[Metric]:
    """The one count that grows with the corpora, so all processes share it for a while."""
    waiting = Assignment.objects.filter(WAITING).values_list("round").annotate(count=Count("*"))
    counts = cache.get_or_set("waiting-by-round", lambda: dict(waiting), RECOUNT_SECONDS) or {}
    gauge = Gauge("multitext_assignments_waiting", "Rounds that nobody holds.", labels=["round"])
    for number in sorted({0, *counts}):
        gauge.add_metric([str(number)], counts.get(number, 0))
    yield gauge


def _leases() -> Iterator[Metric]:
    expired = Q(expires_at__lte=timezone.now())
    counts = Assignment.objects.filter(LEASED).aggregate(
        live=Count("expires_at", filter=~expired),
        expired=Count("expires_at", filter=expired),
        holders=Count("holder", distinct=True),
    )
    gauge = Gauge("multitext_leases", "Rounds that members hold.", labels=["state"])
    for state in ("live", "expired"):
        gauge.add_metric([state], counts[state])
    yield gauge
    yield Gauge("multitext_lease_holders", "Members who hold a round.", counts["holders"])


def _jobs() -> Iterator[Metric]:
    groups = Job.objects.filter(UNFINISHED).values_list("lane", "state")
    found = {row[:2]: row[2:] for row in groups.annotate(Count("pk"), Min("created_at"))}
    jobs = Gauge("multitext_jobs", "Unfinished jobs.", labels=["lane", "state"])
    ages = Gauge("multitext_oldest_job_seconds", "Since it was made.", labels=["lane", "state"])
    now = timezone.now()
    for labels in product(Lane.values, [JobState.WAITING.value, JobState.RUNNING.value]):
        count, oldest = found.get(labels, (0, now))
        jobs.add_metric(labels, count)
        ages.add_metric(labels, (now - oldest).total_seconds())
    yield from (jobs, ages)


def _tasks() -> Iterator[Metric]:
    if (silence := seconds_since_last_task()) is not None:
        yield Gauge("multitext_last_task_seconds", "Since a worker finished a task.", silence)
    if settings.REDIS_URL:
        gauge = Gauge("multitext_tasks_waiting", "Messages for workers.", labels=["queue"])
        with breaker.trying():
            for queue in ("default", "gpu"):
                gauge.add_metric([queue], redis_client().llen(queue))
        yield gauge


def _syncs() -> Iterator[Metric]:
    totals = sync_times.totals()
    histogram = Histogram("multitext_sync_seconds", "Time to answer a sync.", labels=["status"])
    for status in ("2xx", "4xx", "5xx"):
        counts = accumulate(totals[f"{status} {bound}"] for bound in sync_times.BOUNDS)
        buckets = list(zip(map(floatToGoString, sync_times.BOUNDS), counts, strict=True))
        histogram.add_metric([status], buckets, totals[f"{status} microseconds"] / 1e6)
    yield histogram
