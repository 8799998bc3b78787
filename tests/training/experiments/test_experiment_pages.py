import re

import pytest
from django.utils import timezone

from multitext.datasets.actions import import_dataset
from multitext.engines.recipes import recipe_named
from multitext.experiments.queries import experiment_named
from multitext.jobs.gpus import announce
from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions.projects import create_project
from tests.campaign import Campaign, table
from tests.experiments import SOURCE, SPECK, TARGET, add_made_up, trained
from tests.jobs import run_waiting_jobs

MODELS = "/orgs/nko/models/"
RUN = MODELS + "runs/run/"
ASKED = {
    "slug": "run",
    "sources": SOURCE,
    "targets": TARGET,
    "use:dataset:made-up": "train",
    "recipe": "dictionary",
    "max_minutes": 5,
}


@pytest.fixture(autouse=True)
def signed_in(client, cast, in_scope):
    add_made_up()
    client.force_login(cast.coordinator.user)


def through_its_job(client, path, data):
    job_page = client.post(path, data).url
    run_waiting_jobs()
    return client.get(job_page, follow=True).text


def test_pressing_train_gives_a_model_an_honest_score_and_a_page_to_try_it(client):
    form = client.get(MODELS + "new/").context["form"]
    assert form["recipe"].value() == "phrase-based"
    usual = {field.name: field.value() for field in form if field.value()}
    own = 'engine = "phrase-based"\nsettings = {tuning_rounds = 1, transliterate = false}'
    page = client.post(MODELS + "new/", usual | {"slug": "run", "recipe_text": own}, follow=True)
    assert "data-live" in page.text
    run_waiting_jobs()
    page = client.get(RUN).text
    for shown in (
        "Unrelated text",
        "Length ratio",
        "<polyline",
        "Sample outputs",
        "held out",
        "so few test",
    ):
        assert shown in page
    assert "data-live" not in page
    assert "Unrelated text" in client.get(MODELS).text

    tried = through_its_job(client, RUN, {"direction": f"{SOURCE} {TARGET}", "text": "<b>"})
    assert '<p class="note" dir="auto"><bdi lang="qab-Grek" dir="ltr">&lt;' in tried
    assert "tuning_rounds = 1" in client.get(MODELS + "new/?like=run").text


def test_runs_are_compared_side_by_side(client):
    trained("one")
    trained("two")
    page = through_its_job(client, MODELS + "comparisons/", {"experiments": ["two", "one"]})
    assert page.index("runs/one/") < page.index("Baseline") < page.index("runs/two/")
    assert page.count("+0.00, p = 1.000") == 3
    alone = client.post(MODELS + "comparisons/", {"experiments": "one"}, follow=True)
    assert "Choose from 2 to 12 models" in alone.text


def test_a_faulty_recipe_is_shown_with_its_fault(client):
    page = client.post(MODELS + "new/", ASKED | {"recipe_text": "engine = 3"})
    assert "The recipe custom has a fault" in page.text


def test_without_a_gpu_worker_the_pages_say_so_and_offer_the_cpu(client, monkeypatch):
    assert "No GPU worker is running" in client.get(MODELS + "new/").text
    announce()
    assert "Train on a GPU" in client.get(MODELS + "new/").text
    client.post(MODELS + "new/", ASKED | {"recipe_text": SPECK, "gpu": "on", "both_ways": "on"})
    run_waiting_jobs(lane="short")
    assert "No GPU worker" not in client.get(RUN).text
    assert len(experiment_named("run").plan.directions) == 2

    monkeypatch.setattr("multitext.jobs.gpus.ANNOUNCEMENT", "lapsed")
    assert "Train on the CPU" in client.get(RUN).text
    client.post(RUN + "resume/", {"cpu": ""})
    assert "Resume" in client.post(RUN + "cancel/", follow=True).text
    client.post(RUN + "resume/")
    job = experiment_named("run").job
    assert (job.state, job.lane) == ("waiting", "long")
    assert "runs/run/" not in client.post(RUN + "delete/", follow=True).text


def test_each_recipe_is_offered_with_its_whole_description(client):
    page = client.get(MODELS + "new/").text
    assert f"<bdi>{recipe_named('dictionary').description}</bdi>" in page
    assert re.findall(r'name="recipe" value="([^"]+)"[^>]* checked', page) == ["phrase-based"]


def test_a_project_without_a_model_says_so_and_leads_to_training_one(client):
    Campaign(3, "large")
    texts = table(nqo_Nkoo=["ߖߌ"], fra_Latn=["eau"])
    create_project(
        OPERATOR, "small", import_dataset(OPERATOR, "small", texts), "nqo_Nkoo", "correction"
    )
    page, link = (
        client.get("/orgs/nko/projects/small/drafts/").text,
        MODELS + "new/?train=project:small",
    )
    assert ("No model translates" in page, "<select" in page, link in page) == (True, False, True)
    chosen = {"sources": ["fra_Latn"], "targets": ["nqo_Nkoo"], "use:project:small": "train"}
    assert client.get(link).context["form"].initial == chosen


def test_the_form_starts_from_a_project_only_once_enough_of_it_is_finished(client):
    project = Campaign(201, workflow="correction").project
    page = client.get(MODELS + "new/")
    assert "use:dataset:seed" in page.context["form"].initial
    assert [size for each, size, *_ in page.context["rows"] if each.edited] == [0]
    project.assignments.filter(position__lte=21, round=1).update(
        is_final=True, closed_at=timezone.now()
    )
    assert "use:project:seed" in client.get(MODELS + "new/").context["form"].initial
