from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization
from multitext.preparation import actions


@app.task
def discard_old_runs() -> None:
    in_each_organization(actions.discard_old_runs)
