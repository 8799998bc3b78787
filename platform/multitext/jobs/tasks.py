from multitext.jobs import actions, runner
from multitext.jobs.celery import app
from multitext.organizations.scopes import all_organizations


@app.task
def run_jobs() -> None:
    """Wake this worker. Beat sends it too, in case a message or a worker was lost."""
    runner.start()


@app.task
def discard_old_files() -> None:
    with all_organizations():
        actions.discard_old_files()
