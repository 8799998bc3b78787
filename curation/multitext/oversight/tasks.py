from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization
from multitext.oversight.actions import scans


@app.task
def discard_old_scans() -> None:
    in_each_organization(scans.discard_old_scans)
