from multitext.glossary.actions import dictionaries
from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization


@app.task
def discard_abandoned_dictionaries() -> None:
    in_each_organization(dictionaries.discard_abandoned_dictionaries)
