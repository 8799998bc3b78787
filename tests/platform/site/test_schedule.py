from multitext.jobs.celery import app


def test_beat_sends_every_task_of_ours_and_no_other(settings):
    app.loader.import_default_modules()
    ours = {name for name in app.tasks if name.startswith("multitext.")}
    assert {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()} == ours
