import pytest

from multitext.datasets.queries import dataset_named
from multitext.jobs.models import Job
from multitext.organizations.permissions import OPERATOR
from multitext.preparation.actions import start_run
from multitext.preparation.queries import run_numbered
from multitext.preparation.registry import TOOLS
from tests.jobs import run_waiting_jobs


@pytest.fixture
def attempt(in_scope):
    """Run a tool on a dataset, and give its finished job."""

    def job_of(tool, dataset, **options):
        found = dataset_named(dataset)
        job = start_run(OPERATOR, TOOLS[tool], found, TOOLS[tool].form.read(found, options))
        run_waiting_jobs()
        return Job.objects.get(pk=job.pk)

    return job_of


@pytest.fixture
def use(attempt):
    def run_of(tool, dataset, **options):
        job = attempt(tool, dataset, **options)
        assert (job.state, job.error) == ("done", "")
        return run_numbered(job.result["run"])

    return run_of
