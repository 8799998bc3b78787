import pytest

from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions.projects import change_project
from tests.campaign import Campaign


@pytest.fixture
def four(campaign):
    campaign.team(awa=0, binta=1, cheick=2, djene=3)
    return campaign


def test_two_approvals_finish_a_segment(four):
    for username in ("awa", "binta", "cheick"):
        four.submit(username, "one")
    assert four.rounds("djene") == []
    assert four.exported() == ["one"] * 5


@pytest.mark.parametrize("reviews", [("two", "two"), ("one", "two"), ("two", "one")])
def test_an_edit_in_either_review_opens_a_third(four, reviews):
    four.submit("awa", "one")
    four.submit("binta", reviews[0])
    four.submit("cheick", reviews[1])
    assert four.exported() == ["", "one", *reviews, ""]
    four.submit("djene", "three")
    assert four.exported() == ["three", "one", *reviews, "three"]


def test_spaces_and_the_order_of_marks_are_no_edit(four):
    four.submit("awa", "café")
    four.submit("binta", "  cafe\u0301\n")
    four.submit("cheick", "café")
    assert four.exported()[0] == "café"


def test_a_reviewer_starts_from_the_latest_text(four):
    four.submit("awa", "one\r\ntwo")
    assert four.leases("binta")[0].assignment.text == "one two"


def test_a_round_needs_its_level(campaign):
    campaign.team(awa=0, binta=1, bakary=1)
    campaign.submit("awa", "one")
    campaign.submit("binta", "one")
    assert campaign.rounds("bakary") == []


def test_nobody_gets_a_segment_twice(campaign):
    campaign.team(awa=3)
    campaign.submit("awa", "one")
    assert campaign.rounds("awa") == []


def test_a_member_who_does_not_translate_only_reviews(campaign):
    campaign.join("awa", level=1, translates=False)
    assert campaign.rounds("awa") == []
    campaign.join("binta")
    campaign.submit("binta", "one")
    assert campaign.rounds("awa") == [1]


def test_the_only_senior_reviewer_is_kept_for_the_last_round(four):
    assert four.rounds("djene") == []
    four.submit("awa", "one")
    assert four.rounds("djene") == four.rounds("cheick") == []
    assert four.rounds("binta") == [1]


def test_three_people_keep_the_chance_to_finish_without_edits(campaign):
    campaign.team(awa=0, binta=1, cheick=2)
    assert campaign.rounds("cheick") == campaign.rounds("binta") == []
    for username in ("awa", "binta", "cheick"):
        campaign.submit(username, "one")
    assert campaign.exported()[0] == "one"


def test_a_team_that_cannot_finish_still_gets_its_early_rounds(campaign):
    campaign.team(awa=3, binta=3)
    campaign.submit("awa", "one")
    assert campaign.rounds("binta") == [1]


def test_two_people_finish_when_members_may_return(in_scope):
    campaign = Campaign(members_may_return=True)
    campaign.team(awa=3, binta=3)
    for username, text in [("awa", "1"), ("binta", "2"), ("awa", "3"), ("binta", "4")]:
        campaign.submit(username, text)
    assert campaign.exported() == ["4", "1", "2", "3", "4"]


def test_an_approval_does_not_let_the_writer_review_their_own_text(in_scope):
    campaign = Campaign(members_may_return=True)
    campaign.team(awa=3, binta=3)
    campaign.submit("awa", "one")
    campaign.submit("binta", "one")
    assert campaign.rounds("awa") == []
    assert campaign.rounds("binta") == [2]


def test_nobody_approves_twice_running_while_another_could(in_scope):
    campaign = Campaign(members_may_return=True)
    campaign.team(awa=3, binta=3, cheick=3)
    campaign.submit("awa", "one")
    campaign.submit("binta", "one")
    assert campaign.rounds("binta") == []
    assert campaign.rounds("cheick") == [2]


def test_turning_returns_off_takes_back_a_returned_segment(in_scope):
    campaign = Campaign(members_may_return=True)
    campaign.team(awa=3, binta=3)
    campaign.submit("awa", "one")
    campaign.submit("binta", "two")
    assert campaign.rounds("awa") == [2]
    change_project(OPERATOR, campaign.project, members_may_return=False)
    assert campaign.rounds("awa") == []
