"""Signs of life from the background. Celery imports this module where it runs tasks."""

import time
from typing import Any

from celery.signals import task_success
from django.core.cache import cache

from multitext.site.monitoring.health import LAST_TASK


@task_success.connect
def note_task(**kwargs: Any) -> None:
    cache.set(LAST_TASK, time.time(), timeout=None)
