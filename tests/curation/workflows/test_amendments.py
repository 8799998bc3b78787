import pytest

from multitext.organizations.actions.members import change_member
from multitext.organizations.permissions import OPERATOR
from multitext.reports.queries import work
from multitext.workflows.models import Suggestion
from multitext.workflows.sync.messages import Outcome
from tests.campaign import Campaign, action


@pytest.fixture
def campaign(in_scope):
    campaign = Campaign(grace_seconds=120)
    campaign.team(awa=0, binta=1, cheick=2, djene=3)
    return campaign


def test_the_next_round_waits_for_the_grace_time(campaign, clock):
    campaign.submit("awa", "one")
    assert campaign.rounds("binta") == []
    clock.advance(seconds=120)
    assert campaign.rounds("binta") == [1]


def test_an_amendment_replaces_the_text_and_is_not_more_work(campaign, clock, organization):
    lease = campaign.submit("awa", "one")
    clock.advance(seconds=100)
    assert campaign.send("awa", "amend", lease, "better") == Outcome.ACCEPTED
    clock.advance(seconds=20)
    assert [each.assignment.text for each in campaign.leases("binta")] == ["better"]
    assert campaign.exported()[1:3] == ["better", ""]
    assert [row.segments for row in work(organization)] == [1]


def test_a_submission_and_its_amendments_may_come_in_one_request(campaign):
    (lease,) = campaign.leases("awa")
    sent = [action("submit", lease, "1"), action("amend", lease, "2"), action("amend", lease, "3")]
    assert set(campaign.sync("awa", *sent).outcomes.values()) == {Outcome.ACCEPTED}
    assert campaign.exported()[1] == "3"


def test_an_amendment_is_kept_once_the_next_round_is_taken(campaign, clock):
    lease = campaign.submit("awa", "one")
    clock.advance(seconds=120)
    campaign.leases("binta")
    assert campaign.send("awa", "amend", lease, "late") == Outcome.TOO_LATE_TO_AMEND
    campaign.submit("binta", "one")
    assert campaign.send("awa", "amend", lease, "later") == Outcome.TOO_LATE_TO_AMEND
    assert campaign.exported()[1] == "one"
    assert Suggestion.objects.count() == 2


def test_a_reviewer_who_was_offline_cannot_approve_the_old_text_back_in(campaign, clock):
    translation = campaign.submit("awa", "old")
    clock.advance(seconds=120)
    (review,) = campaign.leases("binta")
    clock.advance(hours=24)
    assert campaign.send("awa", "amend", translation, "new") == Outcome.ACCEPTED
    assert campaign.send("binta", "submit", review, "old") == Outcome.CLOSED


def test_an_amendment_decides_anew_which_round_follows(campaign, clock):
    for username in ("awa", "binta", "cheick"):
        clock.advance(seconds=120)
        lease = campaign.submit(username, "one")
    campaign.send("cheick", "amend", lease, "two")
    assert campaign.exported() == ["", "one", "one", "two", ""]
    campaign.send("cheick", "amend", lease, "one")
    assert campaign.exported() == ["one"] * 5
    clock.advance(seconds=120)
    assert campaign.rounds("djene") == []
    assert campaign.send("cheick", "amend", lease, "three") == Outcome.TOO_LATE_TO_AMEND


def test_a_past_holder_cannot_amend_what_another_submitted(campaign):
    campaign.join("alpha")
    (lease,) = campaign.leases("alpha")
    campaign.send("alpha", "skip", lease)
    campaign.submit("awa", "one")
    assert campaign.send("alpha", "amend", lease, "mine") == Outcome.CLOSED
    assert campaign.exported()[1] == "one"


def test_a_change_to_the_team_does_not_stop_an_amendment(campaign):
    other_senior = campaign.join("fanta", level=3)
    lease = campaign.submit("djene", "typo")
    change_member(OPERATOR, other_senior, is_away=True)
    assert campaign.send("djene", "amend", lease, "mended") == Outcome.ACCEPTED
