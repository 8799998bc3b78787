from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from multitext.datasets import actions, queries
from multitext.datasets.models import Column, Dataset, Segment, SegmentChange, Text, Version
from multitext.datasets.versions.comparison import compare
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.handover.versions import work
from multitext.handover.versions.actions import import_version
from multitext.handover.versions.preview import changes_in
from multitext.memory.queries import look_up
from multitext.organizations.permissions import OPERATOR
from multitext.payroll.models import Piece
from multitext.workflows.actions.projects import create_project
from multitext.workflows.models import CURRENT, Revision
from multitext.workflows.versions import table_of
from tests.campaign import TARGET, Campaign, table
from tests.jobs import run_waiting_jobs
from tests.tenant import undone

pytestmark = pytest.mark.usefixtures("in_scope")

ONE, TWO, THREE = "Sentence 1.", "Sentence 2.", "Sentence 3."
NEW = "Quite another thing."


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(queries, "TEXTS_PER_PAGE", 8)


@pytest.fixture
def campaign():
    """The first of three segments is finished, and Awa holds the other two."""
    campaign = Campaign(segments=3)
    campaign.team(awa=0, binta=1, cheick=2)
    for name in ("awa", "binta", "cheick"):
        campaign.submit(name, "ߞߋߟߋ߲߫")
    return campaign


def english(*texts):
    return table(eng_Latn=texts)


def with_ids(**texts):
    return Table(["eng_Latn"], [Row(key, [text]) for key, text in texts.items()], has_ids=True)


def update(new, **options):
    with compare(queries.dataset_named("seed"), new) as comparison:
        return import_version(OPERATOR, comparison, **options)


def preview(new):
    with compare(queries.dataset_named("seed"), new) as comparison:
        return changes_in(comparison)


def rows():
    return [(row.id, *row.texts) for row in queries.table_of(queries.dataset_named("seed")).rows]


def finals(campaign):
    campaign.project.dataset.refresh_from_db()
    return [row.texts[0] for row in table_of(campaign.project).rows]


def stored():
    models = (Dataset, Column, Segment, Text, Version, SegmentChange)
    return [model.objects.count() for model in models]


def test_a_preview_counts_the_changes_and_the_work_and_stores_nothing(campaign):
    before, found = stored(), preview(english(NEW, "Sentence 1!", TWO))
    assert {kind: n for kind, n in found["counts"].items() if n} == {
        "changed": 1,
        "added": 1,
        "removed": 1,
        "shifted": 1,
    }
    [touched] = found["work"]
    assert (touched["finished_changed"], touched["begun_removed"]) == (1, 1)
    assert stored() == before


def test_work_follows_its_source_when_lines_shift(campaign):
    update(english(NEW, THREE, ONE, TWO))
    assert finals(campaign) == ["", "", "ߞߋߟߋ߲߫", ""]
    leases = campaign.leases("awa")
    assert [(e.assignment.position, e.sources["eng_Latn"]) for e in leases] == [
        (1, NEW),
        (2, THREE),
        (4, TWO),
    ]


def test_finished_work_on_a_changed_source_goes_back_to_review_with_the_old_text_on_record(
    campaign,
):
    version = update(english("Sentence 1!", TWO, THREE))
    assert finals(campaign) == ["", "", ""]
    [lease] = campaign.leases("binta")
    assert (lease.assignment.round, lease.assignment.text) == (1, "ߞߋߟߋ߲߫")
    assert lease.sources == {"eng_Latn": "Sentence 1!"}
    assert version.changes.get().before == {"eng_Latn": ONE}
    assert Revision.objects.get(origin="source").event == version.event


def test_work_is_kept_by_choice_and_the_memory_has_the_new_source(campaign):
    assert look_up("eng_Latn", TARGET, [ONE], 1)[0][0].score == 100
    update(english("Sentence 1!", TWO, THREE), keep_work=True)
    assert finals(campaign) == ["ߞߋߟߋ߲߫", "", ""]
    assert Revision.objects.get(origin="source").is_final
    assert look_up("eng_Latn", TARGET, [ONE], 1)[0][0].source == "Sentence 1!"


def test_trimming_a_source_sends_no_work_back(campaign):
    update(english(f"{ONE} ", TWO, THREE))
    assert finals(campaign)[0] == "ߞߋߟߋ߲߫"


@pytest.mark.parametrize("second", [["Sentence 2!"], []], ids=["changed", "removed"])
def test_a_translation_of_the_old_source_that_comes_late_is_only_a_suggestion(second, campaign):
    lease = campaign.leases("awa")[0]
    update(english(ONE, *second, THREE))
    assert campaign.send("awa", "submit", lease, "ߝߌ߬ߟߊ߫").status == "kept"


def test_work_on_a_removed_segment_stays_on_record_for_good(campaign, clock):
    version = update(english(TWO, THREE))
    clock.advance(days=2)
    actions.discard_abandoned_imports()
    assert finals(campaign) == ["", ""]
    assert campaign.project.assignments.filter(CURRENT).count() == 2
    removed = version.changes.get(kind="removed")
    assert removed.before == {"eng_Latn": ONE}
    assert Revision.objects.filter(segment=removed.segment).count() == 3


def test_work_is_paid_by_the_words_of_the_source_that_it_was_done_on(campaign):
    update(english(TWO, THREE))
    assert list(Piece.objects.values_list("words", flat=True)) == [2, 2, 2]


def test_a_segment_that_lost_its_source_is_not_handed_out(campaign):
    update(english(ONE, "", THREE))
    assert [lease.assignment.position for lease in campaign.leases("awa")] == [3]


def test_a_job_takes_the_work_along_if_the_import_dies_after_its_switch(campaign, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(work, "follow", lambda version: None)
        version = update(english("Sentence 1!", TWO, THREE))
    run_waiting_jobs()
    work.follow(version)
    assert finals(campaign)[0] == ""
    assert Revision.objects.filter(origin="source").count() == 1


def test_a_correction_that_nobody_has_begun_starts_from_the_new_translation():
    dataset = actions.import_dataset(OPERATOR, "seed", table(eng_Latn=[ONE], nqo_Nkoo=["ߊ"]))
    project = create_project(OPERATOR, "seed", dataset, TARGET, "correction")
    update(table(eng_Latn=[ONE], nqo_Nkoo=["ߋ"]))
    assert project.assignments.get(CURRENT).text == "ߋ"


def test_ids_decide_where_the_files_have_them():
    actions.import_dataset(OPERATOR, "seed", with_ids(a=ONE, b=TWO, c=THREE))
    version = update(with_ids(c=THREE, a=TWO, d=ONE))
    assert rows() == [("c", THREE), ("a", TWO), ("d", ONE)]
    assert version.changes.get(kind="changed").new_key == "a"
    assert version.changes.get(kind="removed").old_key == "b"


def test_files_without_ids_keep_the_ids_the_metadata_and_the_other_languages():
    first = [Row("a", [ONE, "Un."], {"url": "x"}), Row("b", [TWO, "Deux."])]
    actions.import_dataset(OPERATOR, "seed", Table(["eng_Latn", "fra_Latn"], first))
    update(english(NEW, ONE, TWO))
    assert rows() == [("v2-1", "", NEW), ("a", "Un.", ONE), ("b", "Deux.", TWO)]
    assert Segment.objects.get(key="a").metadata == {"url": "x"}


def test_pairs_that_members_brought_stay():
    actions.import_dataset(OPERATOR, "seed", with_ids(**{"1": ONE, "pair-2-ab": TWO}))
    update(english(ONE, THREE))
    assert rows() == [("1", ONE), ("2", THREE), ("pair-2-ab", TWO)]


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (english(ONE, TWO, THREE), "change nothing"),
        (english(""), "empty"),
        (table(fra_Latn=["Un."]), "none of"),
    ],
)
def test_a_refused_version_leaves_nothing(new, cause, campaign):
    before = stored()
    with pytest.raises(RefusalError, match=cause):
        update(new)
    assert stored() == before


def test_of_two_versions_at_once_the_first_to_finish_stays():
    actions.import_dataset(OPERATOR, "seed", english(ONE))
    with pytest.raises(RefusalError, match="changed meanwhile"):
        update(english(ONE, TWO), progress=lambda count: update(english(ONE, NEW)))
    assert rows() == [("1", ONE), ("2", NEW)]


def test_deleting_a_dataset_deletes_its_versions():
    actions.import_dataset(OPERATOR, "seed", english(ONE, TWO))
    update(english(TWO))
    actions.delete_dataset(OPERATOR, queries.dataset_named("seed"))
    assert stored() == [0] * 6


LINES = st.lists(st.sampled_from([ONE, TWO, THREE, NEW, ""]), min_size=1, max_size=7).filter(any)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(LINES, LINES, st.booleans())
def test_a_dataset_exports_as_its_latest_files(old, new, has_ids):
    with undone():
        actions.import_dataset(OPERATOR, "seed", english(*old))
        if old != new:
            update(replace(english(*new), has_ids=has_ids))
        assert rows() == [(str(n), text) for n, text in enumerate(new, 1)]
        assert Text.objects.count() == sum(map(bool, new))
