from contextlib import contextmanager
from zipfile import ZipFile

import msgspec
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, IntegrityError, OperationalError

from multitext.engines.model import load_model
from multitext.errors import NotFoundError, RefusalError
from multitext.experiments import actions, queries, storing
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Choice
from multitext.experiments.training.recording import Recorder
from multitext.jobs.actions import claim_next
from multitext.jobs.models import Job
from multitext.jobs.running import this_attempt
from multitext.organizations.models import Event
from multitext.organizations.permissions import OPERATOR
from tests.engines import DIRECTION, HELD_OUT
from tests.experiments import SOURCE, SPECK, add_corpus, add_made_up, plan, trained
from tests.jobs import run_waiting_jobs

QUICK = 'engine = "phrase-based"\n[settings]\ntuning_rounds = 2\ntransliterate = false'


@pytest.fixture(autouse=True)
def corpus(in_scope):
    add_made_up()


def result_of(job):
    run_waiting_jobs()
    job.refresh_from_db()
    return job.result


def test_a_model_learns_and_can_be_tried_and_downloaded(tmp_path):
    experiment = trained(recipe=QUICK)
    test, _ = experiment.scores
    assert test["chrf++"] > 2 * test["unrelated"]["chrf++"]
    assert [step for step, _ in queries.curves_of(experiment)["bleu"]] == [1, 2]
    assert len(experiment.samples) == 3
    assert "Tuning, round 2." in experiment.job.log

    sentence = HELD_OUT.sources[0]
    tried = result_of(actions.start_translation(OPERATOR, experiment, sentence))
    with queries.download_of(experiment).file_to_stream as file, ZipFile(file) as archive:
        archive.extractall(tmp_path)
    assert load_model(tmp_path).translate([sentence], DIRECTION) == [tried["translation"]]


def test_runs_are_paired_only_on_the_same_test_data():
    add_corpus("other", HELD_OUT.pairs)
    add_corpus("scrambled", zip(HELD_OUT.sources, HELD_OUT.targets[::-1], strict=True))
    test = {"test": ["dataset:other"]}
    add_corpus("nonsense", [(f"{n:b} {n**5}", f"{n**7}") for n in range(40)])
    runs = [
        trained("poor", train=["dataset:nonsense"], **test),
        trained("good", **test),
        trained("apart", test=["dataset:scrambled"]),
    ]
    [found] = result_of(actions.start_comparison(OPERATOR, runs))["directions"]
    poor, good, apart = found["scores"]
    assert good["chrf++"] - good["intervals"]["chrf++"] > poor["chrf++"]
    assert good["p_values"]["chrf++"] < 0.05
    assert (poor["p_values"], apart["p_values"], apart["same_test_data"]) == ({}, {}, False)
    assert [slug for slug, _ in found["samples"][0]["outputs"]] == ["poor", "good"]


@pytest.mark.usefixtures("one_thread")
def test_a_cancelled_run_resumes_from_its_checkpoint_and_each_step_is_drawn_once(monkeypatch):
    keep = Recorder.checkpointed

    def cancel_at_step_4(recorder):
        if recorder.experiment.points.filter(step=4):
            actions.cancel_experiment(OPERATOR, queries.experiment_named("run"))
        keep(recorder)

    with monkeypatch.context() as patch:
        patch.setattr(Recorder, "checkpointed", cancel_at_step_4)
        experiment = trained(recipe=SPECK + "steps = 6\nvalidate_every = 2")
    assert (experiment.job.state, bool(experiment.model)) == ("cancelled", False)
    checkpoint, before = experiment.checkpoint.name, experiment.job.log

    actions.resume_experiment(OPERATOR, experiment)
    run_waiting_jobs()
    experiment = queries.experiment_named("run")
    assert experiment.job.state == "done", experiment.job.log
    later = experiment.job.log.removeprefix(before)
    assert ("Step 2." in later, "Step 4." in later) == (False, True)
    assert [step for step, _ in queries.curves_of(experiment)["bleu"]] == [2, 4, 6]
    assert not experiment.checkpoint
    assert not default_storage.exists(checkpoint)
    assert Event.objects.filter(action__startswith="experiment.").count() == 3


@pytest.mark.usefixtures("one_thread")
def test_a_diverging_loss_ends_with_its_cause():
    job = trained(recipe=SPECK + "steps = 30\nlearning_rate = 1000\nclip_norm = 1e6").job
    assert (job.state, job.error[:18]) == ("failed", "The loss diverged:")


def test_running_out_of_memory_ends_with_its_cause(monkeypatch):
    monkeypatch.setattr(Recorder, "report", lambda *arguments: bytearray(2**62))
    assert trained().job.error == "It ran out of memory."


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_file_stays_if_a_database_lost_mid_commit_may_name_it(monkeypatch, is_lost):
    experiment, named = actions.start_experiment(OPERATOR, plan()), []
    attempt = this_attempt.set(claim_next())
    storing.store(experiment, model=ContentFile(b"old"))

    @contextmanager
    def failing_at_its_end(job):
        yield
        named.append(Experiment.objects.get().model.name)
        raise OperationalError if is_lost else IntegrityError

    monkeypatch.setattr(storing, "holding", failing_at_its_end)
    with pytest.raises(DatabaseError):
        storing.store(experiment, model=ContentFile(b"new"))
    this_attempt.reset(attempt)
    assert default_storage.exists(experiment.model.name)
    assert default_storage.exists(named[0]) == is_lost


def test_deleting_takes_the_files_along(django_capture_on_commit_callbacks):
    experiment = trained()
    names = [experiment.snapshot.name, experiment.model.name, experiment.outputs.name]
    with django_capture_on_commit_callbacks(execute=True):
        actions.delete_experiment(OPERATOR, experiment)
    assert not any(map(default_storage.exists, names))


def changed(**changes):
    return msgspec.structs.replace(plan(), **changes)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (lambda: plan('engine = "dictionary"\nsettings.beam = 1'), "unknown field `beam`"),
        (lambda: plan(SPECK.replace("width = 16", "width = 4096")), "weights would be"),
        (lambda: plan(QUICK + "\nbeam = 1000"), "this site allows 200"),
        (lambda: plan(directions=[DIRECTION, DIRECTION.backwards]), "has one direction"),
        (lambda: plan(directions=[]), "from 1 to 24 directions"),
        (lambda: plan(directions=[(SOURCE, SOURCE)]), "has one language twice"),
        (lambda: plan(directions=[(SOURCE, "fra_Latn")]), "serves none of the directions"),
        (lambda: plan(train=["dataset:missing"]), "There is no corpus 'dataset:missing'"),
        (lambda: plan(train=[]), "Choose “Training” data that goes from qaa_Latn"),
        (lambda: plan(test=["dataset:made-up"]), "chosen twice"),
        (lambda: changed(max_minutes=10**6), "time limit"),
        (lambda: changed(corpora=[Choice("dataset:made-up", "train", 21)]), "up to 20 times"),
    ],
)
def test_a_bad_plan_is_refused_before_any_work(asked, cause):
    with pytest.raises(RefusalError, match=cause):
        actions.start_experiment(OPERATOR, asked())
    assert (Experiment.objects.count(), Job.objects.count()) == (0, 0)


def test_names_are_counted_and_an_organization_cannot_fill_the_queue():
    names = [actions.start_experiment(OPERATOR, plan()).slug for _ in range(20)]
    assert names[:2] == ["dictionary-1", "dictionary-2"]
    with pytest.raises(RefusalError, match="20 experiments are under way"):
        actions.start_experiment(OPERATOR, plan())


def test_a_name_is_taken_in_any_case():
    actions.start_experiment(OPERATOR, plan(), slug="Run")
    with pytest.raises(RefusalError, match="already an experiment named rUN"):
        actions.start_experiment(OPERATOR, plan(), slug="rUN")


def test_only_coordinators_train_and_only_networks_on_a_gpu(cast):
    with pytest.raises(NotFoundError):
        actions.start_experiment(cast.translator, plan())
    with pytest.raises(RefusalError, match="gains nothing from a GPU"):
        actions.start_experiment(cast.coordinator, plan(), gpu=True)
