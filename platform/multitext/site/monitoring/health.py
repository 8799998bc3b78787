"""Answers for a process manager, a load balancer and an uptime monitor."""

import shutil
import time
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from multitext.organizations.breaker import RedisDownError
from multitext.site.monitoring.store import redis_client
from multitext.site.serving.cache import breaker

LAST_TASK = "last-task"
LATE_SECONDS = 120
LOW_DISK_BYTES = 200 * 2**20


@never_cache
def livez(request: HttpRequest) -> HttpResponse:
    """200 while the process answers. Restarting it would not mend anything else."""
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while the database answers, which is all that a sync needs."""
    if _database_answers():
        return livez(request)
    return HttpResponse("no database\n", content_type="text/plain", status=503)


@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """The status of `healthz`, and whether each part is well."""
    silence = seconds_since_last_task()
    parts = {
        "database": _database_answers(),
        "disk": shutil.disk_usage(settings.HOME).free > LOW_DISK_BYTES,
        "background": silence is not None and silence < LATE_SECONDS,
    }
    if settings.REDIS_URL:
        parts["redis"] = _redis_answers()
    status = 200 if parts["database"] else 503
    return JsonResponse({"ok": all(parts.values()), **parts}, status=status)


def seconds_since_last_task() -> float | None:
    """Beat sends a task every 15 seconds, so a long silence means no beat or no worker."""
    last = cache.get(LAST_TASK)
    return None if last is None else max(0.0, time.time() - last)


def _database_answers() -> bool:
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        return True
    return False


def _redis_answers() -> bool:
    with suppress(RedisDownError), breaker.trying():
        redis_client().ping()
        return True
    return False
