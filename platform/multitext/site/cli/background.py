"""What the `worker` and `beat` commands share."""

from pathlib import Path

import click
from celery import signals
from django.conf import settings
from django.db import connections

from multitext.errors import RefusalError
from multitext.jobs.celery import app
from multitext.site.data.database import migrate

pulse_option = click.option(
    "--pulse",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="A file to touch several times a minute while all is well, for a health check.",
)


def prepare() -> None:
    if not settings.REDIS_URL:
        raise RefusalError(
            "REDIS_URL is not set, so `multitext serve` runs the worker and beat by itself."
        )
    migrate()
    connections.close_all()


def run_celery(*arguments: str, pulse: Path | None) -> None:
    # With a receiver, Celery leaves the logs as Django has set them up.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    if pulse:
        pulse.touch()
        for signal in (signals.heartbeat_sent, signals.after_task_publish):
            signal.connect(lambda **_: pulse.touch(), weak=False)
    quiet = ["--quiet"] if settings.LOG_FORMAT == "json" else []
    app.start([*quiet, *arguments, "--loglevel", settings.LOG_LEVEL])
