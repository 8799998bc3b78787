"""Each kind of system as an experiment. That each one learns is tested with its engine."""

import re
import sys

import msgspec
import pytest

from multitext.datasets.actions import import_dataset
from multitext.engines.recipes import recipe_named
from multitext.errors import RefusalError
from multitext.experiments import actions
from multitext.experiments.loading import model_of
from multitext.experiments.outputs import outputs_of
from multitext.experiments.plans import recipe_text
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import unpacked
from multitext.experiments.training.snapshot import Snapshot
from multitext.experiments.training.snapshots import take_snapshot
from multitext.organizations.permissions import OPERATOR
from multitext.outside.models import Grant
from tests import campaign
from tests.engines import DIRECTION, HELD_OUT, bitext
from tests.experiments import SOURCE, SPECK, TARGET, add_corpus, add_made_up, plan, trained
from tests.jobs import run_waiting_jobs
from tests.llm_server import LLMServer, offer
from tests.pretrained import tiny_model

pytestmark = pytest.mark.usefixtures("in_scope", "one_thread")

NEW = "/orgs/nko/models/new/"
ASKED = {"slug": "run", "sources": SOURCE, "targets": TARGET, "max_minutes": 5}
TEST = HELD_OUT.pairs[:4]
RELATED = (SOURCE, "fra_Latn")


@pytest.fixture
def start(client, cast):
    """Fill the form in, and give the finished experiment."""

    def through_the_page(**fields):
        page = client.post(NEW, ASKED | {"recipe": "dictionary"} | fields)
        assert page.status_code == 302, page.context["form"].errors
        run_waiting_jobs()
        experiment = experiment_named(fields.get("slug", "run"))
        assert experiment.job.state == "done", experiment.job.log
        return experiment

    client.force_login(cast.coordinator.user)
    return through_the_page


def speck(name, **more):
    """One of our recipes, cut down to a few steps."""
    recipe = recipe_named(name)
    small = {"width": 16, "steps": 2, "max_length": 16, "validation_sentences": 1, "beam": 1}
    small |= {"warmup_steps": 1, "cooldown_steps": 0, "batch_tokens": 100, "vocabulary": 400}
    settings = recipe.settings | small | {"precision": "fp32"} | more
    return recipe_text(msgspec.structs.replace(recipe, settings=settings))


def test_a_gru_learns_related_pairs_first_and_then_is_the_parent_of_another(start, client):
    add_made_up(60)
    sources = [*bitext(60, seed=0).sources[:30], *bitext(30, seed=5).sources]
    texts = {SOURCE: sources, "fra_Latn": [each[::-1] for each in sources]}
    import_dataset(OPERATOR, "related", campaign.table(**texts))
    data = {"use:dataset:made-up": "train"}
    related = dict(zip(("pretrain_sources", "pretrain_targets"), RELATED, strict=True))
    first = start(recipe_text=speck("tiny-gru"), pretrain="dataset:related", **related, **data)
    assert next(e["overlap"] for e in first.counts if e["use"] == "pretrain") > 0
    assert client.get(NEW + "?like=run").context["form"]["pretrain"].value() == ["dataset:related"]

    child = start(slug="child", recipe_text=speck("tiny-gru", width=32), parent="run", **data)
    assert child.plan.recipe.settings["width"] == 16
    assert outputs_of(child)[0].sources == outputs_of(first)[0].sources
    with model_of(first) as parent, model_of(child) as model:
        assert "parent-train" in [each.use for each in parent.manifest.data]
        assert model.manifest.parent.name == "run"

    actions.start_experiment(OPERATOR, plan(speck("tiny-gru"), parent="child"), slug="third")
    with pytest.raises(RefusalError, match="third starts from child"):
        actions.delete_experiment(OPERATOR, child)
    with pytest.raises(RefusalError, match="cannot start from a gru model"):
        actions.start_experiment(OPERATOR, plan(SPECK, parent="run"))


def test_scored_data_that_a_parent_or_its_parent_saw_is_refused_and_never_held_out():
    seen = "Nobody had seen the river stand so high."
    add_corpus("made-up", [*bitext(60, seed=0).pairs, (f"It rained. {seen} We left.", "long")])
    add_corpus("other", bitext(60, seed=3).pairs)
    add_corpus("test", [(seen, "high"), *TEST])
    recipe = speck("tiny-gru")
    first = trained("first", recipe=recipe)
    assert first.model, first.job.log
    trained("second", recipe=recipe, train=["dataset:other"], parent="first")
    snapshot, _ = take_snapshot(plan(recipe, train=["dataset:made-up"], parent="second"))
    assert snapshot.test[0].sources == outputs_of(first)[0].sources
    tuned_on = unpacked(first.snapshot, Snapshot).material.dev
    assert snapshot.material.dev == tuned_on
    add_corpus("mixed", [*bitext(60, seed=0).pairs, *bitext(200, seed=4).pairs])
    snapshot, _ = take_snapshot(plan(recipe, train=["dataset:mixed"], parent="second"))
    learned = set(bitext(60, seed=0).pairs) - {*tuned_on[0].pairs}
    assert learned.isdisjoint(snapshot.material.dev[0].pairs)
    with pytest.raises(RefusalError, match="second has seen 1 of the 5 “Tuning"):
        take_snapshot(plan(recipe, train=["dataset:other"], dev=["dataset:test"], parent="second"))

    actions.delete_experiment(OPERATOR, first)
    third = trained(recipe=recipe, train=["dataset:other"], test=["dataset:test"], parent="second")
    assert third.job.error.startswith("second has seen 1 of the 5 “Test” segments")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"parent": "other"}, "has no parent and no pretraining"),
        ({"recipe": "gru", "parent": "other"}, "no finished model named other"),
        ({"recipe": "gru", "pretraining": [RELATED]}, "Choose “Pretraining” data"),
        ({"recipe": "gru", "pretrain": ["dataset:made-up"]}, "Choose the directions"),
        ({"recipe": "post-editor"}, "stays in one language"),
        ({"recipe": "post-editor", "directions": [(TARGET, TARGET)]}, "Choose a project"),
        ({"recipe": "fine-tune"}, "does not offer the model"),
        ({"recipe": "llm"}, "offered no endpoint"),
    ],
)
def test_a_plan_that_its_system_cannot_follow_is_refused(asked, cause):
    add_made_up(5)
    with pytest.raises(RefusalError, match=cause):
        actions.start_experiment(OPERATOR, plan(**asked))


def test_a_site_that_runs_its_own_jobs_refuses_at_once_what_it_lacks(settings, monkeypatch):
    add_made_up(5)
    settings.REDIS_URL = ""
    monkeypatch.setitem(sys.modules, "sentencepiece", None)
    with pytest.raises(RefusalError, match="needs sentencepiece"):
        actions.start_experiment(OPERATOR, plan("tiny"))


def test_a_post_editor_learns_from_first_versions_and_is_set_beside_them(start):
    firsts = [each.upper() for each in bitext(6, seed=0).targets]
    projects = {"train": firsts[:4], "dev": firsts[4:5], "test": firsts[5:]}
    for number, (use, existing) in enumerate(projects.items()):
        team = campaign.Campaign(
            len(existing), use, existing, workflow="correction", spot_check_percent=0
        )
        team.team(**{} if number else {"binta": 3})
        for text in existing:
            team.submit(by="binta", text=f"{text} ߹")
    data = {f"use:project:{use}": use for use in projects}
    experiment = start(
        recipe_text=speck("post-editor"), sources=[], targets=campaign.TARGET, **data
    )
    [output] = outputs_of(experiment)
    assert (output.sources, output.references) == (firsts[5:], [f"{firsts[5]} ߹"])
    assert [each["use"] for each in experiment.scores] == ["test", "unedited", "dev"]


def test_a_transliterator_is_an_experiment_like_another(start):
    add_made_up(30)
    experiment = start(recipe_text=speck("transliterator"), **{"use:dataset:made-up": "train"})
    assert experiment.scores[0]["segments"] == 1


def test_a_listed_model_is_scored_as_it_is_and_fine_tuned(start, client, settings, tmp_path):
    add_corpus("test", [(source[:20], source[:20].upper()) for source, _ in TEST[:2]])
    add_corpus("made-up", [(each, each.upper()) for each in bitext(20, seed=0).sources])
    assert "as-it-is" not in client.get(NEW).text
    settings.PRETRAINED_MODELS = [name := tiny_model("marian", tmp_path / "marian")]
    asked = {"model": name, "use:dataset:test": "test"}
    short = f'engine = "pretrained"\n[settings]\nmodel = "{name}"\nmax_length = 16\nbeam = 1\n'
    before = start(recipe_text=short + "steps = 0", **asked)
    assert [each["use"] for each in before.scores] == ["test"]
    after = start(
        slug="after", recipe_text=short + "steps = 2", **asked, **{"use:dataset:made-up": "train"}
    )
    assert "unknown" in after.job.log

    client.post(NEW, ASKED | asked | {"slug": "late", "recipe": "as-it-is"})
    settings.PRETRAINED_MODELS = []
    run_waiting_jobs()
    assert "does not offer the model" in experiment_named("late").job.error


def test_an_llm_is_asked_only_for_the_test_data_within_its_budget_and_with_consent(start, client):
    add_corpus("test", TEST)
    assert 'value="llm"' not in client.get(NEW).text
    with LLMServer(dict(TEST).get) as server:
        offer(server)
        page = client.get(NEW).text
        assert re.search(r'value="llm"[^>]*data-traits="paid translates"', page)
        experiment = start(recipe="llm", max_requests=4, **{"use:dataset:test": "test"})
        assert (experiment.scores[0]["chrf++"], len(server.requests)) == (100, 4)
        assert client.get(NEW + "?like=run").context["form"]["recipe"].value() == "llm"

        job = actions.start_translation(OPERATOR, experiment, "One more.", DIRECTION)
        run_waiting_jobs()
        job.refresh_from_db()
        assert "budget" in job.error
        Grant.objects.update(is_on=False)
        with pytest.raises(RefusalError, match="is turned off"), model_of(experiment):
            pass
        assert len(server.requests) == 4


def test_a_field_that_the_recipe_hides_is_passed_over(start):
    add_made_up(40)
    hidden = {"both_ways": "on", "max_requests": 5, "pretrain": "dataset:made-up"}
    assert start(**hidden, **{"use:dataset:made-up": "train"}).plan.directions == [DIRECTION]
