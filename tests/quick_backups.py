"""The real settings, except that the server looks at once whether a backup is due."""

from multitext.site import backups
from multitext.site.settings import *  # noqa: F403

backups.SECONDS_BETWEEN_LOOKS = 0.1
