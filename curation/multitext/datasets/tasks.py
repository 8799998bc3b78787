from multitext.datasets import actions, uploads
from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization


@app.task
def discard_abandoned_imports() -> None:
    in_each_organization(actions.discard_abandoned_imports)
    in_each_organization(uploads.discard_old_uploads)
