import pytest

from multitext.errors import RefusalError
from multitext.experiments.actions import start_experiment
from multitext.experiments.queries import experiment_named
from multitext.organizations.permissions import OPERATOR
from tests.experiments import add_made_up, plan
from tests.jobs import run_waiting_jobs

LISTED = "google-t5/t5-small"


@pytest.fixture(autouse=True)
def site(in_scope, settings):
    settings.PRETRAINED_MODELS = [LISTED]
    add_made_up()


def start(lines):
    start_experiment(OPERATOR, plan(f'engine = "pretrained"\n[settings]\n{lines}'), slug="run")


def test_a_recipe_of_ones_own_can_name_only_a_listed_model():
    for name in ("google/mt5-small", "/srv/model", f"./{LISTED}", f"{LISTED}@refs/pr/1"):
        with pytest.raises(RefusalError, match=f"does not offer.*Choose from {LISTED},"):
            start(f'model = "{name}"')
    with pytest.raises(RefusalError, match="does not offer the model facebook/nllb"):
        start("")


def test_a_batch_that_would_exhaust_the_worker_is_refused():
    with pytest.raises(RefusalError, match="Raise accumulation"):
        start(f'model = "{LISTED}"\nbatch_tokens = 8192')


def test_a_model_that_is_taken_off_the_list_is_not_loaded_by_a_waiting_job(settings):
    start(f'model = "{LISTED}"')
    settings.PRETRAINED_MODELS = []
    run_waiting_jobs()
    assert "does not offer" in experiment_named("run").job.error
