"""The real settings, except that a user's rate is soon used up."""

from multitext.site.settings import *  # noqa: F403
from multitext.site.settings import REST_FRAMEWORK

RATE = 100
REST_FRAMEWORK = {**REST_FRAMEWORK, "DEFAULT_THROTTLE_RATES": {"user": f"{RATE}/hour"}}
