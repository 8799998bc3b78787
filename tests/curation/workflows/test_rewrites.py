"""Changes from outside the rounds."""

import pytest

from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import NOBODY, Step
from multitext.workflows.models import Revision
from tests.campaign import Campaign

Origin = Revision.Origin


def change(campaign, *changes):
    segments = campaign.dataset.segments.values_list("pk", flat=True)
    return rewrite(campaign.project, segments, lambda pk, past: [c(past) for c in changes], None)


def edit(text):
    return lambda past: Change(Origin.EDIT, text, past.history, closes=past.is_final)


@pytest.fixture
def translated(campaign):
    campaign.team(awa=0, binta=1, cheick=2, djeneba=3)
    campaign.submit(by="awa", text="one")
    return campaign


def test_an_offline_reviewer_cannot_approve_the_old_text_back_in(translated):
    [stale] = translated.leases("binta")
    change(translated, edit("One."))
    assert translated.send("binta", "submit", stale, "one").status == "kept"
    assert [lease.assignment.text for lease in translated.leases("binta")] == ["One."]


def test_an_edit_of_a_finished_segment_changes_its_final_text_and_no_version(translated):
    translated.submit(by="binta", text="one")
    translated.submit(by="cheick", text="one")
    change(translated, edit("One."))
    assert translated.exported() == ["One.", "one", "one", "one", "one"]


def test_a_change_from_outside_ends_the_time_to_amend(in_scope):
    campaign = Campaign(grace_seconds=120)
    campaign.join("awa")
    lease = campaign.submit(by="awa", text="one")
    change(campaign, edit("One."))
    assert campaign.send("awa", "amend", lease, "two").status == "kept"


def test_rounds_done_elsewhere_are_versions_and_review_goes_on_from_them(campaign):
    campaign.join("cheick", level=2)
    step = Step(NOBODY, wrote=True)
    change(
        campaign,
        lambda past: Change(Origin.IMPORT, "one", (step,)),
        lambda past: Change(Origin.IMPORT, "One", (step, step)),
    )
    assert campaign.exported() == ["", "one", "One", "", ""]
    assert campaign.rounds("cheick") == [2]


def test_a_shorter_history_takes_rounds_back(translated):
    translated.submit(by="binta", text="spoilt")
    change(translated, lambda past: Change(Origin.UNDO, past.texts[0], past.history[:1]))
    assert translated.exported() == ["", "one", "", "", ""]
    assert Revision.objects.count() == 3
