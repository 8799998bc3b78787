"""Celery's worker and beat as threads of the web process, for a site without Redis."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from celery.beat import Service
from celery.worker import WorkController

from multitext.jobs.celery import app
from multitext.jobs.tasks import run_jobs
from multitext.site.backups.daily import daily_backups


@contextmanager
def background_work() -> Iterator[None]:
    app.loader.import_default_modules()
    worker = WorkController(
        app=app,
        pool="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=worker.start, name="celery-worker", daemon=True).start()
    Thread(target=beat.start, name="celery-beat", daemon=True).start()
    run_jobs.delay()  # what was waiting when the site stopped need not wait for beat
    try:
        with daily_backups():
            yield
    finally:
        beat.stop()
        worker.stop()
