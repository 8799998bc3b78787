"""A project's model is trained again as its segments finish."""

import json

import pytest
from click.testing import CliRunner
from django.db import IntegrityError
from django.utils import timezone

from multitext.datasets.actions import change_dataset
from multitext.drafts import judging, tasks
from multitext.drafts.actions.retraining import advance, decide, retrain
from multitext.drafts.models import Retraining
from multitext.drafts.queries import drafting_of
from multitext.engines.material import Direction
from multitext.errors import RefusalError
from multitext.experiments.actions import cancel_experiment
from multitext.experiments.models import Experiment
from multitext.experiments.queries import experiment_named
from multitext.experiments.storing import unpacked
from multitext.experiments.training.snapshot import Snapshot
from multitext.experiments.training.snapshots import take_snapshot
from multitext.jobs import runner
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli import following, main
from multitext.workflows.models import Draft
from tests.drafts import PAIRS, Drafted
from tests.experiments import SOURCE, TARGET, add_corpus, plan, trained
from tests.jobs import run_waiting_jobs


def set_up():
    team = Drafted(segments=400)
    team.finish(40)
    trained("first", train=["project:seed"])
    team.set(model=experiment_named("first"), is_on=True, ahead=10)
    team.set(retrain_days=7, retrain_segments=100)
    return team


def beat():
    """Twice over, as two beats would."""
    for task in (tasks.plan_retraining, tasks.tend_drafts) * 2:
        task()


def settle():
    for _ in range(3):
        beat()
        run_waiting_jobs()


def models():
    return sorted(Experiment.objects.values_list("slug", flat=True))


def decided(team, old_score, new_score):
    """An attempt whose training is passed over."""
    team.finish(1)
    attempt = retrain(OPERATOR, team.project)
    Experiment.objects.filter(pk=attempt.experiment_id).update(model="zip")
    attempt.refresh_from_db()
    decide(attempt, 10, old_score, new_score)
    return attempt


def test_a_better_model_takes_over_and_makes_the_drafts_again(team, clock):
    team.finish(260)
    clock.advance(days=7)
    settle()
    attempt = Retraining.objects.get()
    assert (attempt.state, attempt.finished, attempt.old_model) == ("switched", 300, "first")
    assert attempt.new_score > attempt.old_score + 10
    assert {each.draft.model for each in team.help()} == {"seed-retrained-1"}

    both, direction = [experiment_named("first"), attempt.experiment], Direction(SOURCE, TARGET)
    dev = judging.fair_dev(both, direction)
    materials = [unpacked(each.snapshot, Snapshot).material for each in both]
    learned = {pair for each in materials for part in each.train for pair in part.pairs}
    assert len(dev) == attempt.dev_segments
    assert learned.isdisjoint(dev)

    clock.advance(days=30)
    beat()
    assert Retraining.objects.count() == 1


def test_both_are_scored_on_nothing_that_either_has_learned_or_drafted(team):
    add_corpus("test", PAIRS[:3])

    def model(slug, train, dev):
        uses = {"train": add_corpus(slug, train), "dev": add_corpus(f"{slug}-dev", dev)}
        return trained(
            slug, test=["dataset:test"], **{u: [f"dataset:{e}"] for u, e in uses.items()}
        )

    one = model("one", train=PAIRS[-30:-10], dev=PAIRS[-40:-30])
    other = model("other", train=PAIRS[-60:-36], dev=PAIRS[-12:])
    first = team.help()[0]
    Draft.objects.filter(pk=first.draft.pk).update(text=PAIRS[-1][1])
    team.send("awa", "submit", first.lease, PAIRS[-1][1])

    dev = judging.fair_dev([one, other], Direction(SOURCE, TARGET))
    assert dev == [*PAIRS[-36:-30], *PAIRS[-10:-1]]


def test_an_untouched_draft_is_never_held_out_as_a_reference(team):
    def held_out():
        snapshot, _ = take_snapshot(plan(train=["project:seed"]))
        return {text for e in (*snapshot.test, *snapshot.material.dev) for text in e.targets}

    text, first = min(held_out()), team.help()[0]
    Draft.objects.filter(pk=first.draft.pk).update(text=text)
    team.send("awa", "submit", first.lease, text)
    assert text not in held_out()


@pytest.mark.parametrize(("segments", "days", "attempts"), [(99, 7, 0), (100, 6, 0), (100, 7, 1)])
def test_retraining_needs_both_its_day_and_enough_new_work(team, clock, segments, days, attempts):
    team.finish(segments)
    clock.advance(days=days)
    beat()
    assert Retraining.objects.count() == attempts == len(models()) - 1


def test_a_model_that_is_no_better_is_discarded(team):
    assert decided(team, 50, 50).state == "kept"
    assert (drafting_of(team.project).model.slug, models()) == ("first", ["first"])
    with pytest.raises(RefusalError, match="No segment has been finished since"):
        retrain(OPERATOR, team.project)


def test_of_the_retrained_models_only_the_present_and_the_one_before_are_kept(team):
    for score in range(3):
        decided(team, score, score + 1)
    assert models() == ["first", "seed-retrained-2", "seed-retrained-3"]
    assert Retraining.objects.filter(state="switched").count() == 3


def test_a_coordinators_choice_of_model_is_not_overruled(team):
    team.finish(1)
    attempt = retrain(OPERATOR, team.project)
    team.set(model=None, is_on=False, retrain_days=0)
    decide(attempt, 10, 1, 99)
    assert (attempt.state, drafting_of(team.project).model) == ("kept", None)


def test_too_little_dev_data_decides_nothing(team):
    team.finish(1)
    retrain(OPERATOR, team.project)
    settle()
    attempt = Retraining.objects.get()
    assert (attempt.state, models()) == ("failed", ["first"])
    assert "a comparison needs 10" in attempt.reason


def test_one_retraining_runs_at_a_time_and_a_cancelled_one_ends(team):
    team.finish(1)
    attempt = retrain(OPERATOR, team.project)
    assert retrain(OPERATOR, team.project) == attempt
    cancel_experiment(OPERATOR, attempt.experiment)
    advance(attempt)
    assert (attempt.state, attempt.reason, models()) == ("failed", "It was cancelled.", ["first"])
    retrain(OPERATOR, team.project)
    with pytest.raises(IntegrityError):
        Retraining.objects.create(
            project=team.project, number=9, finished=0, created_at=timezone.now()
        )


def test_a_refusal_on_schedule_is_in_the_history_once(team, clock):
    model = experiment_named("first")
    model.asked["corpora"].append({"corpus": "dataset:deleted", "use": "train"})
    model.save()
    team.finish(100)
    clock.advance(days=7)
    beat()
    assert "no corpus 'dataset:deleted'" in Retraining.objects.get(state="failed").reason


def test_no_model_is_retrained_on_an_evaluation_set(team, clock):
    team.finish(100)
    change_dataset(OPERATOR, team.project.dataset, is_evaluation=True)
    clock.advance(days=7)
    beat()
    assert not Retraining.objects.exists()


def test_the_commands_retrain_a_model_that_had_not_seen_the_project(team, monkeypatch):
    def command(line):
        result = CliRunner().invoke(main, ["draft", *line.split()], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout or "null")

    # A child process could not see the test's transaction.
    monkeypatch.setattr(runner, "start", lambda **conditions: None)
    monkeypatch.setattr(following.time, "sleep", lambda seconds: run_waiting_jobs())
    add_corpus("few", PAIRS[-20:])
    add_corpus("dev", PAIRS[-35:-20])
    trained("other", train=["dataset:few"], dev=["dataset:dev"])
    command("set nko/seed --model other --retrain-days 0")
    [attempt] = command("retrain nko/seed --json")
    assert (attempt["state"], attempt["dev_segments"]) == ("switched", 15)
    assert command("history nko/seed --json") == [attempt]
    assert command("show nko/seed --json")["model"] == attempt["new_model"]
    assert command("report nko/seed --json") == []
