from multitext.jobs.celery import app
from multitext.payroll.actions.booking import book
from multitext.workflows.activity import in_each_busy_organization


@app.task
def book_work() -> None:
    in_each_busy_organization(book)
