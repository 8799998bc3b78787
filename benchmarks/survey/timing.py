"""Time one call, inside the process that serves it."""

import time

from django.db import connection

QUICK = 0.3  # seconds


def timed(call):
    """Its result, and its seconds, CPU seconds and queries."""
    queries = []
    wall, cpu = time.perf_counter(), time.process_time()
    with connection.execute_wrapper(lambda run, *query: queries.append(None) or run(*query)):
        result = call()
    return result, [time.perf_counter() - wall, time.process_time() - cpu, len(queries)]


def requested(send):
    """A response, with its timing or its status. A quick one is sent again, with caches filled."""

    def in_full():
        response = send()
        for _ in response.streaming_content if response.streaming else ():
            pass
        return response

    response, timing = timed(in_full)
    if response.status_code >= 400:
        return response, f"Answers {response.status_code}"
    return timed(in_full) if timing[0] < QUICK else (response, timing)
