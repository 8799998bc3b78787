from celery import shared_task

from multitext.datasets import actions
from multitext.organizations.chores import in_each_organization


@shared_task
def discard_abandoned_imports() -> None:
    in_each_organization(actions.discard_abandoned_imports)
