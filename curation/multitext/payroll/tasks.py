from multitext.jobs.celery import app
from multitext.organizations.chores import in_each_organization
from multitext.payroll.actions.booking import book


@app.task
def book_work() -> None:
    in_each_organization(book)
