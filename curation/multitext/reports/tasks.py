from multitext.jobs.celery import app
from multitext.reports import actions
from multitext.workflows.activity import in_each_busy_organization


@app.task
def tally_revisions() -> None:
    in_each_busy_organization(actions.tally_revisions)
