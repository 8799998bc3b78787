"""What beat runs. Nobody waits for it: a sync frees, opens and hands out work by itself."""

from celery import shared_task

from multitext.organizations.chores import in_each_organization
from multitext.workflows.actions import managers


@shared_task
def manage_workflows() -> None:
    in_each_organization(managers.manage_workflows)


@shared_task
def manage_tasks() -> None:
    in_each_organization(managers.manage_tasks)
