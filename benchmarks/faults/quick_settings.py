"""Beat sends each second the tasks that the quick run depends on."""

from benchmarks.faults.settings import *  # noqa: F403
from benchmarks.faults.settings import CELERY_BEAT_SCHEDULE

for task in ("multitext.jobs.tasks.run_jobs", "multitext.payroll.tasks.book_work"):
    CELERY_BEAT_SCHEDULE[task]["schedule"] = 1
