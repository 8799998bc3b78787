from datetime import timedelta

import pytest
from django.utils import timezone

from multitext.datasets.actions import import_dataset
from multitext.organizations.actions.members import change_member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.reports.queries import status
from multitext.workflows.actions.projects import change_project, create_project
from multitext.workflows.actions.teams import reserve, set_team
from multitext.workflows.models import Acknowledgement
from tests.campaign import TARGET, Campaign, table


def holdups(project):
    (found,) = status([project])
    return [(each.cause, each.segments, each.members) for each in found.holdups]


@pytest.fixture
def three(in_scope):
    """Three segments, and a member who may translate them."""
    campaign = Campaign(segments=3)
    campaign.awa = campaign.join("awa")
    assert holdups(campaign.project) == []
    return campaign


def test_a_round_that_nobody_is_qualified_for_names_the_level(three):
    three.submit("awa", "one")
    (holdup,) = status([three.project])[0].holdups
    assert (holdup.cause, holdup.round) == ("unqualified", 1)
    assert holdup.message == "1 segment waits for a level-1 reviewer."


def test_own_work_waits_for_someone_else(in_scope):
    campaign = Campaign(segments=2)
    campaign.join("awa", level=3)
    campaign.submit("awa", "one")
    campaign.submit("awa", "two")
    (holdup,) = status([campaign.project])[0].holdups
    assert holdup.message == "2 segments wait for a level-1 reviewer who has not worked on them."


def test_a_peer_review_needs_no_level(in_scope):
    campaign = Campaign(workflow="peer")
    campaign.join("awa")
    campaign.submit("awa", "one")
    (holdup,) = status([campaign.project])[0].holdups
    assert holdup.message == "1 segment waits for a reviewer who has not worked on it."


@pytest.mark.parametrize(
    ("change", "cause"), [({"is_away": True}, "away"), ({"translation_limit": 0}, "no_capacity")]
)
def test_members_who_could_do_the_work_are_named(three, change, cause):
    change_member(OPERATOR, three.awa, **change)
    assert holdups(three.project) == [(cause, 3, ["awa"])]


def test_an_away_member_is_no_remedy_for_their_own_work(campaign):
    campaign.join("awa", level=3)
    campaign.submit("awa", "one")
    change_member(OPERATOR, member_named("awa"), is_away=True)
    assert holdups(campaign.project) == [("own_work", 1, [])]


def test_a_qualified_member_outside_the_team_is_named(three):
    set_team(OPERATOR, three.project, [three.join("binta", level=1, translates=False)])
    assert holdups(three.project) == [("off_team", 3, ["awa"])]


@pytest.mark.parametrize("state", ["paused", "archived"])
def test_a_project_that_is_not_active_says_so(three, state):
    change_project(OPERATOR, three.project, state=state)
    assert holdups(three.project) == [(state, 3, [])]


def test_segments_outside_the_range_are_told_of_but_not_counted(three):
    change_project(OPERATOR, three.project, first_position=2, last_position=2)
    (found,) = status([three.project])
    assert (found.segments, found.rounds[0].waiting, found.without_source) == (1, 1, 0)
    assert holdups(three.project) == [("outside_range", 2, [])]


def test_segments_without_a_source_are_told_of(three):
    dataset = import_dataset(OPERATOR, "gaps", table(eng_Latn=["One.", ""]))
    assert holdups(create_project(OPERATOR, "gaps", dataset, TARGET)) == [("no_source", 1, [])]


def test_a_reservation_holds_up_only_its_members_rounds_until_its_deadline(three, clock):
    deadline = timezone.now() + timedelta(hours=1)
    three.submit("awa", "one")
    change_member(OPERATOR, three.awa, is_away=True)
    three.join("cheick", level=1, translates=False)
    reserve(OPERATOR, three.project, three.join("binta"), 1, 2, deadline)
    assert holdups(three.project) == [("reserved", 1, ["binta"])]
    clock.advance(hours=2)
    assert holdups(three.project) == []


def test_guidelines_hold_work_up_until_someone_who_may_do_it_has_acknowledged_them(three):
    project, reviewer = three.project, three.join("binta", level=1, translates=False)
    change_project(OPERATOR, project, guidelines="Mark every tone.")
    read = {"project": project, "version": project.guidelines_version, "created_at": timezone.now()}
    Acknowledgement.objects.create(member=reviewer, **read)
    assert holdups(project) == [("guidelines", 3, ["awa"])]
    Acknowledgement.objects.create(member=three.awa, **read)
    assert holdups(project) == []


def test_in_a_large_team_the_one_member_who_has_read_the_guidelines_cannot_review_themselves(three):
    project = three.project
    three.team(binta=3, cheick=3, djene=3, fanta=3, kadi=3)
    three.submit("binta", "one")
    assert holdups(project) == []
    change_project(OPERATOR, project, guidelines="Mark every tone.")
    read = {"project": project, "version": project.guidelines_version, "created_at": timezone.now()}
    Acknowledgement.objects.create(member=member_named("binta"), **read)
    assert holdups(project) == [("guidelines", 1, ["cheick", "djene", "fanta", "kadi"])]
