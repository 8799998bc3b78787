from multitext.jobs.celery import app
from multitext.jobs.tasks import run_jobs
from multitext.lexicon.planning import enqueue_what_is_due
from multitext.workflows.activity import in_each_busy_organization


@app.task
def plan_learning() -> None:
    in_each_busy_organization(enqueue_what_is_due)
    run_jobs.delay()
