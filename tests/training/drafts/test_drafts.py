"""Drafts: how they are made and handed out, and what is recorded of their use."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from multitext.datasets.actions import change_dataset
from multitext.datasets.versions.comparison import compare
from multitext.drafts import making
from multitext.drafts.actions.settings import set_drafting
from multitext.drafts.actions.stock import restock
from multitext.drafts.queries import drafting_of
from multitext.errors import RefusalError
from multitext.experiments.actions import delete_experiment
from multitext.experiments.models import Experiment
from multitext.experiments.queries import experiment_named
from multitext.handover.versions.actions import import_version
from multitext.jobs.models import Job
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.oversight.actions.segments import close_segment, reopen_segment
from multitext.oversight.queries.segments import find_segments
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.actions.teams import reserve
from multitext.workflows.models import Draft, PostEdit
from multitext.workflows.post_edits import Tally, tallies_of
from multitext.workflows.versions import table_of
from tests.campaign import Campaign, action, table
from tests.drafts import PAIRS, Drafted
from tests.experiments import SOURCE, TARGET, add_corpus, add_made_up, trained
from tests.jobs import run_waiting_jobs
from tests.releases import files_of, release


def set_up():
    add_made_up()
    trained("good")
    add_corpus("few", PAIRS[-40:])
    trained("poor", train=["dataset:few"])
    return Drafted()


@pytest.fixture
def on(team):
    team.set(model=experiment_named("good"), is_on=True, ahead=10)
    return team


def drafted_positions():
    current = Draft.objects.filter(is_current=True).order_by("pk")
    return list(current.values_list("segment__position", flat=True))


def found(team, draft):
    return [each.position for each in find_segments(team.project, [], draft=draft)]


def beat():
    restock()
    run_waiting_jobs()


def test_drafts_are_off_until_a_coordinator_turns_them_on(team):
    team.set(model=experiment_named("good"))
    beat()
    assert [each.draft for each in team.help()] == [None] * 3
    assert not Draft.objects.exists()


def test_help_brings_the_models_translation_of_each_lease(on):
    drafts = [each.draft for each in on.help()]
    assert {each.model for each in drafts} == {"good"}
    for draft, (_, truth) in zip(drafts, PAIRS, strict=False):
        assert len(set(truth.split()) - set(draft.text.split())) <= 1
    on.set(is_on=False)
    assert [each.draft for each in on.help()] == [None] * 3


def test_leases_get_drafts_first_then_reserved_batches_then_the_head_of_the_queue(team):
    team.leases("awa")
    deadline = timezone.now() + timedelta(days=1)
    reserve(OPERATOR, team.project, member_named("awa"), 28, 29, deadline)
    team.set(model=experiment_named("good"), is_on=True, ahead=10)
    assert drafted_positions() == [1, 2, 3, 28, 29, *range(4, 14)]


def test_the_stock_is_topped_up_once_half_of_it_is_gone(on):
    on.finish(5)
    jobs = Job.objects.count()
    beat()
    assert Job.objects.count() == jobs
    on.finish(1)
    beat()
    assert drafted_positions() == list(range(1, 17))


def test_a_job_that_runs_out_of_time_leaves_the_rest_to_the_next(team, monkeypatch):
    monkeypatch.setattr(making, "BATCH", 2)
    monkeypatch.setattr(making, "MAX_SECONDS", 0)
    team.set(model=experiment_named("good"), is_on=True)
    beat()
    assert drafted_positions() == [1, 2, 3, 4]


def test_a_failed_job_is_tried_again_after_a_pause(team, clock):
    model = experiment_named("good")
    Experiment.objects.filter(pk=model.pk).update(model="lost")
    team.set(model=model, is_on=True)
    Experiment.objects.filter(pk=model.pk).update(model=model.model.name)
    beat()
    assert (drafting_of(team.project).job.state, drafted_positions()) == ("failed", [])
    clock.advance(hours=7)
    beat()
    assert len(drafted_positions()) == 30


def test_a_changed_source_loses_its_draft_at_once_and_gets_another(on):
    sources = [PAIRS[40][0], *(source for source, _ in PAIRS[1:30])]
    with compare(on.project.dataset, table(**{SOURCE: sources})) as comparison:
        import_version(OPERATOR, comparison)
    assert [bool(each.draft) for each in on.help()] == [False, True, True]
    beat()
    assert on.help()[0].draft.source == PAIRS[40][0]


def test_an_evaluation_set_gets_no_drafts_even_if_it_becomes_one_later(on):
    change_dataset(OPERATOR, on.project.dataset, is_evaluation=True)
    on.finish(9)
    beat()
    assert [each.draft for each in on.help()] == [None] * 3
    assert len(drafted_positions()) == 10
    on.set(is_on=False)
    with pytest.raises(RefusalError, match="evaluation set"):
        on.set(is_on=True)


def test_later_drafts_are_made_in_the_language_in_which_the_settings_were_saved(on):
    with translation.override("fr"):
        on.set(is_on=True)
    beat()
    ordered = drafting_of(on.project).job
    on.finish(9)
    beat()
    later = drafting_of(on.project).job
    assert (later.pk > ordered.pk, later.language) == (True, "fr")


def test_a_model_must_fit_the_project_and_stays_while_it_is_chosen(on):
    good = experiment_named("good")
    with pytest.raises(RefusalError, match="does not translate"):
        set_drafting(OPERATOR, Campaign(slug="other").project, model=good)
    with pytest.raises(RefusalError, match=f"Choose from: {SOURCE}"):
        on.set(language="fra_Latn")
    with pytest.raises(RefusalError, match="Choose a model"):
        on.set(model=None)
    with pytest.raises(RefusalError, match="in use"):
        delete_experiment(OPERATOR, good)


def test_a_translation_records_its_draft_and_how_much_it_changed(on):
    first, second, third = on.help()
    on.send("awa", "submit", first.lease, first.draft.text + "ξξ", draft=first.draft.pk)
    on.send("awa", "submit", second.lease, "my own")
    # Another segment's draft is passed over, and the text is stored all the same.
    assert on.send("awa", "submit", third.lease, "own", draft=first.draft.pk).status == "accepted"
    post_edit = PostEdit.objects.get()
    assert (post_edit.draft, post_edit.distance) == (first.draft, 2)
    assert post_edit.change == pytest.approx(200 / (len(first.draft.text) + 2))
    assert (found(on, "used"), found(on, "untouched")) == ([1], [])


def test_an_untouched_draft_is_flagged_though_the_device_says_nothing(on):
    first = on.help()[0]
    on.send("awa", "submit", first.lease, first.draft.text.replace(" ", "  "))
    assert found(on, "untouched") == [1]
    assert on.help("binta")[0].post_edit.is_untouched
    assert tallies_of(on.project) == [Tally("awa", "good", 1, 1, 0)]


def test_a_text_is_not_blamed_on_a_draft_that_nobody_was_sent(on):
    on.submit("awa", Draft.objects.earliest("pk").text)
    assert not PostEdit.objects.exists()


def test_a_device_that_was_offline_during_a_switch_still_names_the_old_draft(on):
    first, second, _ = on.help()
    on.set(model=experiment_named("poor"))
    assert Draft.objects.filter(model="good").count() == 3  # the others had reached nobody
    assert on.help()[2].draft.model == "poor"
    on.send("awa", "submit", first.lease, first.draft.text + "ξ", draft=first.draft.pk)
    on.send("awa", "submit", second.lease, second.draft.text)
    assert [each.draft for each in PostEdit.objects.order_by("pk")] == [first.draft, second.draft]


def test_an_amendment_is_measured_against_the_same_draft_and_counts_once(on):
    first = on.help()[0]
    text = first.draft.text
    on.sync("awa", action("submit", first.lease, text), action("amend", first.lease, text + "ξ"))
    assert (found(on, "used"), found(on, "untouched")) == ([1], [])
    [tally] = tallies_of(on.project)
    assert (tally.segments, tally.untouched) == (1, 0)


def test_a_reopened_translation_still_comes_from_its_draft_and_an_undone_one_does_not(on):
    first, second, _ = on.help()
    on.sync("awa", *(action("submit", each.lease, each.draft.text) for each in (first, second)))
    reopen_segment(OPERATOR, on.project, first.lease.assignment.segment, round=0)
    on.send("awa", "skip", on.leases("awa")[-1])
    assert on.submit("awa", first.draft.text + "ξ").assignment.position == 1
    assert (found(on, "used"), found(on, "untouched")) == ([1, 2], [2])
    rewrite(on.project, [second.draft.segment_id], lambda *_: [Change("undo", "", ())], None)
    assert found(on, "used") == [1]


def test_only_a_project_that_has_had_drafts_pays_for_them_in_a_sync(team):
    def queries():
        sent = action("submit", team.leases("awa")[0], "own")
        with CaptureQueriesContext(connection) as captured:
            team.sync("awa", sent)
        return [each["sql"] for each in captured]

    without = queries()
    assert not any("workflows_draft" in sql or "drafts_" in sql for sql in without)
    team.set(model=experiment_named("good"), is_on=True)
    assert len(queries()) == len(without) + 1


def test_releases_and_exports_say_which_texts_started_from_a_draft(on):
    first, second, third = helps = on.help()
    on.send("awa", "submit", first.lease, first.draft.text)
    on.send("awa", "submit", second.lease, second.draft.text + "ξ", draft=second.draft.pk)
    on.send("awa", "submit", third.lease, "my own")
    for each in helps:
        close_segment(OPERATOR, on.project, each.lease.assignment.segment)

    files = files_of(release(on.project))
    assert "Finished segments that started from a model's draft: 2." in files["README.md"]
    assert "| `good` | 2 | 1 | 1 |" in files["README.md"]
    facts = [json.loads(line).get("draft") for line in files["segments.jsonl"].splitlines()]
    assert facts[1:3] == [{"text": second.draft.text, "model": "good", "distance": 1}, None]
    exported = table_of(on.project)
    metadata = [exported.metadata_of(row) for row in exported.rows]
    assert metadata[0].pop("machine_made").startswith(f"{TARGET}.v1")
    drafted = {"draft": first.draft.text, "draft_model": "good", "draft_change": "0"}
    assert metadata[0] == {"post_edited": TARGET, **drafted}
    assert (metadata[1]["post_edited"], metadata[1].get("machine_made")) == (TARGET, None)
    assert metadata[2] == {}


def test_a_script_turns_drafts_on_and_post_edits_one(team, api_as, cast):
    boss, awa, root = api_as(cast.coordinator), api_as(member_named("awa")), "/api/v1/orgs/nko/"
    project = root + "projects/seed/"
    assert boss.get(project + "drafts/").json()["is_on"] is False
    for bad in (
        {"model": "none"},
        {"ahead": 0},
        {"is_on": True},
        {"model": "good", "language": "?"},
    ):
        assert boss.patch(project + "drafts/", bad, format="json").status_code == 400
    boss.patch(project + "drafts/", {"model": "good", "is_on": True}, format="json")
    run_waiting_jobs()
    assert boss.get(project + "drafts/").json()["ready"] == 30

    id = awa.post(root + "sync/").json()["assignments"][0]["id"]
    help = awa.post(root + "help/", {"assignments": [id]}, format="json").json()["help"]
    draft = help[str(id)]["draft"]
    sent = {"id": "1", "type": "submit", "assignment": id, "draft": draft["id"]}
    awa.post(root + "sync/", {"actions": [sent | {"text": draft["text"] + "ξ"}]}, format="json")

    [segment] = boss.get(project + "segments/?draft=used").json()["results"]
    assert (segment["post_edit"]["draft"], segment["post_edit"]["distance"]) == (draft["text"], 1)
    assert boss.get(project + "segments/1/history/").json()[0]["post_edit"] == segment["post_edit"]
    assert boss.get(project + "post-edits/").json()[0]["username"] == "awa"
    cleared = boss.patch(project + "drafts/", {"model": None, "is_on": False}, format="json").json()
    assert (cleared["model"], cleared["ready"]) == (None, 0)


def test_the_pages_show_who_submitted_a_draft_untouched(on, client, cast):
    first = on.help()[0]
    on.send("awa", "submit", first.lease, first.draft.text)
    client.force_login(cast.coordinator.user)
    project = "/orgs/nko/projects/seed/"
    assert "<bdi>awa</bdi>" in client.get(project + "drafts/").text
    assert "Segments found: 1" in client.get(project + "segments/?draft=untouched").text
    assert "<bdi>good</bdi>" in client.get(project + "segments/1/").text
    refused = client.post(
        project + "drafts/", {"ahead": 1, "retrain_days": 0, "retrain_segments": 1}
    )
    assert "ahead" in refused.context["form"].errors
    assert drafting_of(on.project).is_on
