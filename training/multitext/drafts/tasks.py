from multitext.drafts.actions.retraining import follow_retrainings, retrain_what_is_due
from multitext.drafts.actions.stock import restock
from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization


@app.task
def tend_drafts() -> None:
    in_each_organization(restock)
    in_each_organization(follow_retrainings)


@app.task
def plan_retraining() -> None:
    in_each_organization(retrain_what_is_due)
