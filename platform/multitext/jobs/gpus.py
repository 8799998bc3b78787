"""A worker that takes one job for each of its GPUs, and tells the site that it is there."""

import logging
import time
from collections.abc import Iterable
from threading import Thread

from django.core.cache import cache
from django.db import close_old_connections

from multitext.jobs import runner
from multitext.jobs.models import Job, JobState, Lane

ANNOUNCEMENT = "gpu-worker"
PRETEND = "cpu"

logger = logging.getLogger("multitext.jobs")


def has_gpu_worker() -> bool:
    return bool(cache.get(ANNOUNCEMENT))


def lacks_a_worker(job: Job) -> bool:
    return (job.state, job.lane) == (JobState.WAITING, Lane.GPU) and not has_gpu_worker()


def announce() -> None:
    cache.set(ANNOUNCEMENT, True, timeout=3 * runner.HEARTBEAT_SECONDS)


def offer(devices: Iterable[str]) -> None:
    runner.slots[:] = [runner.Slot(Lane.GPU, "" if each == PRETEND else each) for each in devices]
    Thread(target=_keep_offering, name="gpus", daemon=True).start()


def _keep_offering() -> None:
    """A message reaches one worker, which may be full. So each also looks for work by itself."""
    while True:
        try:
            announce()
            close_old_connections()
            runner.start()
        except Exception:
            logger.exception("The site is out of reach")
        time.sleep(runner.HEARTBEAT_SECONDS)
