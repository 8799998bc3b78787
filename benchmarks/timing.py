"""Time a call or a request from inside this process."""

import resource
import time
from functools import partial
from typing import NamedTuple

from django.db import connection

from benchmarks.printing import duration


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    """With the child processes that have ended, such as a job's, but without PostgreSQL's."""
    queries: int = 0


def reported(name, call):
    """Print what it takes, and return its result."""
    result, timing = timed_with_queries(call)
    _print(name, timing)
    return result


def report_page(client, url):
    page, timing = requested(partial(client.get, url, headers={"Host": "127.0.0.1"}))
    assert page.status_code == 200, url
    _print(url, timing)


def timed(call):
    """Its result and its timing."""
    wall, cpu = time.perf_counter(), _cpu_seconds()
    result = call()
    return result, Timing(time.perf_counter() - wall, _cpu_seconds() - cpu)


def timed_with_queries(call):
    queries = []
    with connection.execute_wrapper(lambda run, *query: queries.append(None) or run(*query)):
        result, timing = timed(call)
    return result, timing._replace(queries=len(queries))


def requested(send):
    """A response and its timing. It is sent twice, so that caches and indexes are filled."""

    def in_full():
        response = send()
        for _ in response.streaming_content if response.streaming else ():
            pass
        return response

    in_full()
    return timed_with_queries(in_full)


def _print(name, timing):
    times = f"{duration(timing.seconds)}, {duration(timing.cpu_seconds)} of CPU"
    print(f"{name}: {times}, {timing.queries:,} queries", flush=True)


def _cpu_seconds():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
