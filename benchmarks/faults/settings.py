"""The real settings, but no lexicon is learned: that would take more CPU than all other jobs."""

from multitext.site.settings import *  # noqa: F403
from multitext.site.settings import CELERY_BEAT_SCHEDULE

del CELERY_BEAT_SCHEDULE["multitext.lexicon.tasks.plan_learning"]
