"""The real settings, except that beat sends every task each second."""

from multitext.site.settings import *  # noqa: F403
from multitext.site.settings import CELERY_BEAT_SCHEDULE

for entry in CELERY_BEAT_SCHEDULE.values():
    entry["schedule"] = 1
