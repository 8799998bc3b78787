"""Wait for a job, and show its log as it grows."""

import time

from django.conf import settings

from multitext.errors import RefusalError
from multitext.jobs import runner
from multitext.jobs.gpus import lacks_a_worker
from multitext.jobs.models import Job, JobState
from multitext.site.cli.printing import say

POLL_SECONDS = 0.3


def follow(job: Job) -> Job:
    """Without Redis there may be no worker, so the command offers to be one for this job."""
    shown = 0
    while True:
        job.refresh_from_db()
        for line in job.log[shown:].splitlines():
            say(line)
        shown = len(job.log)
        if job.state == JobState.DONE:
            return job
        if job.finished_at:
            raise RefusalError(job.error or "It was cancelled.")
        if lacks_a_worker(job):
            raise RefusalError(
                "No GPU worker is running, so it waits. Start `multitext worker --gpu`, or resume "
                "it with --cpu."
            )
        if not settings.REDIS_URL:
            runner.start(pk=job.pk)
        time.sleep(POLL_SECONDS)
