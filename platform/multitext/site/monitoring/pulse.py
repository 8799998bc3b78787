"""Signs of life from the background. Celery imports this module where it runs tasks."""

import time
from typing import Any

from celery.signals import task_success
from django.core.cache import cache

KEY = "last-task"


@task_success.connect
def note_task(**kwargs: Any) -> None:
    cache.set(KEY, time.time(), timeout=None)


def seconds_since_last_task() -> float | None:
    """Beat sends a task every 15 seconds, so a long silence means no beat or no worker."""
    last = cache.get(KEY)
    return None if last is None else max(0.0, time.time() - last)
