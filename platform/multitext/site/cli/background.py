"""What the `worker` and `beat` commands share."""

from django.conf import settings
from django.db import connections

from multitext.errors import RefusalError
from multitext.jobs.celery import app
from multitext.site.database import migrate


def prepare() -> None:
    if not settings.REDIS_URL:
        raise RefusalError(
            "REDIS_URL is not set, so `multitext serve` runs the worker and beat by itself."
        )
    migrate()
    connections.close_all()


def run_celery(*arguments: str) -> None:
    app.start([*arguments, "--loglevel", settings.LOG_LEVEL])
