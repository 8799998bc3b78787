"""The quick run's settings: beat sends each second the tasks that the run waits for."""

from multitext.site.settings import *  # noqa: F403
from multitext.site.settings import CELERY_BEAT_SCHEDULE

for name, entry in CELERY_BEAT_SCHEDULE.items():
    if name.endswith((".run_jobs", ".book_work")):
        entry["schedule"] = 1
    else:
        entry["schedule"] = 3600  # learning a lexicon would take as long as all the rest
