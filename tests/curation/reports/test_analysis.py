from dataclasses import replace

import pytest

from multitext.datasets.actions import import_dataset
from multitext.organizations.permissions import OPERATOR
from multitext.reports.analysis import ErrorCount, analyse
from multitext.reports.members import MemberMeter
from multitext.reports.turns import Trail
from multitext.workflows.actions.projects import create_project
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.models import Revision
from tests.campaign import TARGET, action, table


@pytest.fixture
def team(campaign):
    return campaign.team(awa=0, binta=1, cheick=2, djene=3)


def change_from_outside(campaign, origin, text, steps=None):
    def decide(pk, past):
        return [Change(origin, text, past.history[:steps])]

    rewrite(campaign.project, campaign.dataset.segments.values_list("pk", flat=True), decide, None)


def test_a_bulk_fix_is_not_the_next_reviewers_edit(campaign, team):
    campaign.submit("awa", "one  two")
    change_from_outside(campaign, Revision.Origin.EDIT, "one two")
    campaign.submit("binta", "one two")
    found = analyse(campaign.project)
    assert (found.edits.rounds[0].compared, found.edits.rounds[0].edited) == (1, 0)
    assert (found.changes.segments, found.changes.changed) == (1, 0)
    awa, binta = found.members
    assert (awa.texts_reviewed, awa.texts_changed, binta.approved) == (1, 0, 1)


def test_an_edit_after_a_bulk_fix_is_measured_from_the_fixed_text(campaign, team):
    campaign.submit("awa", "one    two")
    change_from_outside(campaign, Revision.Origin.EDIT, "one two")
    campaign.submit("binta", "one two.")
    assert analyse(campaign.project).edits.rounds[0].mean_distance == 1


def test_a_late_edit_tells_against_the_writer_and_the_approval_before_it(campaign, team):
    for name, text in [("awa", "abcd"), ("binta", "abcd"), ("cheick", "abxy"), ("djene", "abxy")]:
        campaign.submit(name, text)
    awa, binta, cheick, djene = analyse(campaign.project).members
    assert (awa.texts_changed, awa.characters_changed, awa.characters_reviewed) == (1, 2, 4)
    assert (binta.approvals_checked, binta.approvals_corrected) == (1, 1)
    assert (cheick.approved, cheick.texts_reviewed, cheick.texts_changed) == (0, 1, 0)
    assert (djene.approved, djene.approvals_checked) == (1, 0)


def test_an_amendment_replaces_its_rounds_text_and_is_no_more_work(campaign, team):
    campaign.submit("awa", "one")
    campaign.project.grace_seconds = 60
    campaign.project.save()
    campaign.send("binta", "amend", campaign.submit("binta", "once"), "one")
    found = analyse(campaign.project)
    assert found.edits.rounds[0].edited == 0
    assert (found.members[1].reviewed, found.members[1].approved) == (1, 1)


def test_an_undone_review_leaves_the_edit_table_but_not_its_members_record(campaign, team):
    campaign.submit("awa", "one")
    campaign.submit("binta", "once")
    change_from_outside(campaign, Revision.Origin.UNDO, "one", steps=1)
    found = analyse(campaign.project)
    assert (found.edits.rounds[0].compared, found.members[1].reviewed) == (0, 1)


def test_a_correction_is_compared_with_the_existing_translation_as_typed(campaign, team):
    columns = {"eng_Latn": ["Tea.", "Two."], TARGET: ["the\u0301 ", "tow"]}
    dataset = import_dataset(OPERATOR, "old", table(**columns))
    project = create_project(OPERATOR, "fix", dataset, TARGET, "correction", priority=1)
    campaign.submit("binta", "th\u00e9")
    lease = campaign.leases("binta")[0]
    campaign.sync("binta", replace(action("submit", lease, "two"), error_types=["spelling"]))
    found = analyse(project)
    assert (found.changes.segments, found.changes.changed) == (2, 1)
    assert found.error_types == [ErrorCount("spelling", 1)]
    assert [each.username for each in found.members] == ["binta"]


def trail(*turns):
    """From each round's member, text and seconds."""
    found, history = Trail(), []
    for member, text, seconds in turns:
        history.append(str(member.pk))
        found.follow("work", member.pk, text, " ".join(history), False, False, seconds, [])
    return found


def records(trails):
    meter = MemberMeter()
    for each in trails:
        meter.add(each)
    return {record.username: record for record in meter.result()}


def test_an_approval_is_very_fast_if_its_text_could_not_be_read_in_the_time(team):
    awa, binta, *_ = team
    short, long = "three short words", "word " * 40
    timed = [(short, 1), (short, 5), (long, 5), (long, 20), (long, None)]
    trails = [trail((awa, text, 0), (binta, text, seconds)) for text, seconds in timed]
    few = records(trails)["binta"]
    assert (few.approvals_timed, few.approvals_fast, few.often_fast) == (4, 2, False)
    assert records(trails * 5)["binta"].often_fast


def test_corrected_approvals_are_judged_beside_others_in_the_same_round(team):
    awa, binta, cheick, djene = team

    def approvals(member, corrected):
        texts = ["b"] * corrected + ["a"] * (20 - corrected)
        return [trail((awa, "a", 9), (member, "a", 9), (djene, text, 9)) for text in texts]

    assert not records(approvals(binta, 18) + approvals(cheick, 17))["binta"].often_corrected
    found = records(approvals(binta, 10) + approvals(cheick, 2))
    assert (found["binta"].often_corrected, found["cheick"].often_corrected) == (True, False)
