from celery import shared_task

from multitext.glossary.actions import dictionaries
from multitext.organizations.chores import in_each_organization


@shared_task
def discard_abandoned_dictionaries() -> None:
    in_each_organization(dictionaries.discard_abandoned_dictionaries)
