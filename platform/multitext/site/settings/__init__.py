"""Settings, all from the environment. With nothing set, everything runs in one process."""

# ruff: noqa: F403
import django_stubs_ext
from django.db import models

from multitext.site.settings.accounts import *
from multitext.site.settings.api import *
from multitext.site.settings.monitoring import *
from multitext.site.settings.pages import *
from multitext.site.settings.schedule import *
from multitext.site.settings.security import *
from multitext.site.settings.services import *

django_stubs_ext.monkeypatch(extra_classes=[models.JSONField])
