"""Search and replace, the checks and their fixes."""

import pytest

from multitext.conventions.actions import set_conventions
from multitext.datasets.actions import import_dataset
from multitext.errors import RefusalError
from multitext.glossary.actions.terms import propose_term
from multitext.jobs.queries import waiting
from multitext.lexicon.learning import learn_everything
from multitext.lexicon.planning import enqueue_what_is_due
from multitext.lexicon.queries import completions_of
from multitext.memory import indexes
from multitext.memory.queries import matches_for
from multitext.oversight.actions import proposals, scans
from multitext.oversight.actions.proposals import choose_proposals
from multitext.oversight.actions.segments import close_segment, edit_segment, reopen_segment
from multitext.oversight.models import Proposal, Scan
from multitext.oversight.queries.scans import proposals_of, tally_of
from multitext.workflows.actions.projects import create_project, delete_project
from multitext.workflows.models import Revision
from tests.campaign import TARGET, table
from tests.jobs import run_waiting_jobs


def translate(campaign, *texts):
    for position, text in enumerate(texts, 1):
        campaign.change(edit_segment, text, position=position)


def texts(campaign):
    return [campaign.standing(position).text for position in (1, 2, 3)]


def test_what_is_applied_is_what_was_previewed(three):
    translate(three, "a cat", "the cat", "a dog")
    scan = three.scan("replace", find="cat", replacement="lion")
    assert texts(three) == ["a cat", "the cat", "a dog"]
    three.work("binta", "a cat")
    three.work("binta", "the big cat", position=2)
    three.work("binta", "another cat", position=3)
    assert three.apply(scan) == {"applied": 1, "outdated": 1}
    assert texts(three) == ["a lion", "the big cat", "another cat"]
    assert three.standing().round == 2
    assert str(scan.event) == "Replaced “cat” with “lion” in seed"


def test_no_text_is_emptied_none_left_out_is_changed_and_none_twice(three):
    translate(three, "cat", "the cat", "a cat")
    scan = three.scan("replace", find="cat", replacement="")
    choose_proposals(three.boss, scan, exclude=[proposals_of(scan).last().pk])
    assert three.apply(scan) == three.apply(scan) == {"applied": 1, "excluded": 1, "unfit": 1}
    assert (texts(three), Revision.objects.count()) == (["cat", "the", "a cat"], 4)


def test_larger_work_is_a_job_which_a_later_attempt_can_finish(three, monkeypatch):
    for module in (scans, proposals):
        monkeypatch.setattr(module, "AT_ONCE", 1)
        monkeypatch.setattr(module, "PAGE", 1)
    translate(three, "a", "a", "a")
    scan = three.scan("replace", find="a", replacement="aa")
    with pytest.raises(RefusalError, match="not ready"):
        three.apply(scan)
    run_waiting_jobs()
    assert three.apply(scan) == {"pending": 3}
    with pytest.raises(ZeroDivisionError):
        proposals.apply_pending(lambda progress, message: 1 / 0, three.boss, scan.pk)
    assert tally_of(scan) == {"pending": 2, "applied": 1}
    run_waiting_jobs()
    assert (texts(three), Scan.objects.get().state) == (["aa"] * 3, "applied")


def test_the_checks_use_the_organizations_rules_and_glossary(three):
    set_conventions(three.boss, TARGET, {"off": ["number", "length"]})
    pair = {"source_language": "eng_Latn", "target_language": TARGET}
    propose_term(three.boss, **pair, source="sentence", target="ߞߎߡߊ", discouraged=["ߝߊ"])
    translate(three, "ߞߎߡߊ،ߒ  ߒ،", "ߝߊ", "ߒ")
    counts = three.scan("check").counts
    assert counts["look_alike"] == {"segments": 1, "findings": 2, "fixes": 2}
    assert counts["term_missing"] == {"segments": 1, "findings": 1, "fixes": 0}
    assert set(counts) == {"look_alike", "spacing", "term_missing", "term_discouraged"}
    assert three.proposed("fix", checks=["look_alike"]) == [("ߞߎߡߊ߸ߒ  ߒ߸", "pending")]
    three.do("fix", checks=["look_alike", "spacing", "term_discouraged"])
    assert texts(three) == ["ߞߎߡߊ߸ ߒ ߒ߸", "ߞߎߡߊ", "ߒ"]
    assert set(three.scan("check").counts) == {"term_missing"}


def test_the_memory_and_the_lexicon_follow_each_change(one, monkeypatch):
    monkeypatch.setattr(indexes, "_indexes", {})

    def known():
        enqueue_what_is_due()
        run_waiting_jobs()
        [matches] = matches_for("eng_Latn", TARGET, ["Sentence 1."])
        return [match.target for match in matches], completions_of(TARGET)

    one.rounds_done(*["ߞߎߡߊ ߞߎߡߊ"] * 3)
    learn_everything()
    assert known() == (["ߞߎߡߊ ߞߎߡߊ"], ["ߞߎߡߊ"])
    event = one.do("replace", find="ߞߎ", replacement="ߛߎ")
    assert known() == (["ߛߎߡߊ ߛߎߡߊ"], ["ߛߎߡߊ"])
    one.do("undo", event=event)
    assert known() == (["ߞߎߡߊ ߞߎߡߊ"], ["ߞߎߡߊ"])
    one.change(reopen_segment)
    assert known() == ([], [])
    one.change(close_segment)
    assert known() == (["ߞߎߡߊ ߞߎߡߊ"], ["ߞߎߡߊ"])
    enqueue_what_is_due()
    assert not waiting().exists()


def test_a_scan_does_not_keep_an_unstarted_correction_from_being_deleted(one):
    dataset = import_dataset(one.boss, "old", table(eng_Latn=["One."], nqo_Nkoo=["old"]))
    one.project = create_project(one.boss, "fix", dataset, TARGET, "correction")
    assert one.proposed("replace", find="old", replacement="new") == [("new", "pending")]
    delete_project(one.boss, one.project)
    assert not Scan.objects.exists()


def test_a_scan_is_discarded_after_a_week_and_its_changes_stay(one, clock):
    translate(one, "a")
    one.do("replace", find="a", replacement="b")
    clock.advance(days=8)
    recent = one.scan("check")
    scans.discard_old_scans()
    assert (list(Scan.objects.all()), Proposal.objects.count()) == ([recent], 0)
    assert one.standing().text == "b"
