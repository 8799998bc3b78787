from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization
from multitext.reports import actions


@app.task
def tally_revisions() -> None:
    in_each_organization(actions.tally_revisions)
