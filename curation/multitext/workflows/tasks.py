"""What beat runs. Nobody waits for it: a sync frees, opens and hands out work by itself."""

from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization
from multitext.workflows.actions import managers


@app.task
def manage_workflows() -> None:
    in_each_organization(managers.manage_workflows)


@app.task
def manage_tasks() -> None:
    in_each_organization(managers.manage_tasks)
