"""Pausing, ranges, teams, reserved batches and guidelines."""

import json
from datetime import timedelta

import pytest
from click.testing import CliRunner
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from multitext.errors import RefusalError
from multitext.organizations.models import Event, Member
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.site.cli import main
from multitext.workflows.actions.projects import change_project
from multitext.workflows.actions.teams import add_to_team, cancel_reservation, reserve, set_team
from multitext.workflows.queries import acknowledged_by, project_named, projects_of
from multitext.workflows.sync.messages import Outcome
from tests.campaign import TARGET, Campaign, action


@pytest.fixture
def campaign(in_scope):
    campaign = Campaign(segments=4)
    campaign.team(awa=1, binta=1)
    return campaign


def reserve_for(campaign, username, first, last, days=1):
    deadline = timezone.now() + timedelta(days=days)
    return reserve(OPERATOR, campaign.project, member_named(username), first, last, deadline)


def test_a_pause_takes_leases_back_but_still_accepts_what_was_typed(campaign):
    typed, *_ = campaign.leases("awa")
    change_project(OPERATOR, campaign.project, state="paused")
    answer = campaign.sync("awa")
    assert (answer.leases, answer.idle["translate"]) == ([], "paused")
    assert campaign.send("awa", "submit", typed, "one") == Outcome.ACCEPTED
    change_project(OPERATOR, campaign.project, state="active")
    assert campaign.positions("awa") == [2, 3, 4]
    logged = Event.objects.filter(details__project="seed").order_by("pk")
    assert [each.action for each in logged][-2:] == ["project.pause", "project.resume"]


def test_an_archived_project_keeps_late_text_as_a_suggestion(campaign):
    done, typed = campaign.submit(by="awa", text="one"), campaign.leases("awa")[0]
    change_project(OPERATOR, campaign.project, state="archived")
    assert campaign.send("awa", "submit", typed, "two").status == "kept"
    assert campaign.send("awa", "amend", done, "One").status == "kept"
    assert campaign.sync("awa").idle["translate"] == "no_project"


def test_a_range_limits_what_is_handed_out(campaign):
    assert campaign.positions("awa") == [1, 2, 3, 4]
    change_project(OPERATOR, campaign.project, first_position=2, last_position=3)
    assert (campaign.positions("awa"), campaign.positions("binta")) == ([2, 3], [])
    change_project(OPERATOR, campaign.project, last_position=None)
    assert campaign.positions("binta") == [4]


@pytest.mark.parametrize(("first", "last"), [(0, None), (3, 2), (5, None)])
def test_an_empty_range_is_refused(campaign, first, last):
    with pytest.raises((RefusalError, ValidationError)):
        change_project(OPERATOR, campaign.project, first_position=first, last_position=last)
    assert project_named("seed").first_position == 1


def test_only_the_team_gets_work_and_an_empty_team_is_everyone(campaign):
    assert campaign.leases("awa")
    set_team(OPERATOR, campaign.project, [member_named("binta")])
    assert campaign.leases("awa") == []
    campaign.submit(by="binta", text="one")
    set_team(OPERATOR, campaign.project, [])
    assert campaign.rounds("awa") == [1]


def test_a_volunteer_works_only_where_named_and_shuts_nobody_out(campaign):
    Member.objects.filter(pk=campaign.join("guest").pk).update(is_volunteer=True)
    guest = member_named("guest")
    assert (campaign.leases("guest"), list(projects_of(guest))) == ([], [])
    assert campaign.send("guest", "acknowledge", project="seed") == Outcome.NOT_YOUR_PROJECT
    add_to_team(OPERATOR, campaign.project, guest)
    campaign.submit(by="guest", text="one")
    assert (campaign.rounds("awa"), list(projects_of(guest))) == ([1], [campaign.project])


def test_a_batch_is_its_members_until_the_deadline(campaign, clock):
    assert campaign.leases("binta")
    reserve_for(campaign, "awa", 2, 3, days=2)
    assert campaign.positions("binta") == [1, 4]
    campaign.submit(by="awa", text="two")
    assert campaign.rounds("binta") == [1, 0, 0]  # Awa cannot review her own text
    clock.advance(days=1, hours=1)
    assert 3 not in campaign.positions("binta")
    clock.advance(days=1)
    assert 3 in campaign.positions("binta")


def test_a_batch_comes_first_and_a_long_one_costs_others_few_queries(in_scope):
    campaign = Campaign(segments=600)
    campaign.team(awa=0, binta=0, cheick=0)
    batch = reserve_for(campaign, "awa", 1, 500)
    reserve_for(campaign, "cheick", 551, 600)
    assert campaign.positions("cheick")[0] == 551
    with CaptureQueriesContext(connection) as queries:
        assert campaign.positions("binta")[0] == 501
    assert sum("LIMIT 50" in each["sql"] for each in queries) == 2
    campaign.join("djene")
    assert campaign.sync("djene").idle["translate"] == "reserved"
    cancel_reservation(OPERATOR, batch)
    assert campaign.positions("djene")[0] == 1


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        (("binta", 1, 2), "2 to 3 are already reserved for awa"),
        (("binta", 4, 5), "within segments 1 to 4"),
        (("binta", 4, 4, -1), "deadline has already passed"),
        (("idle", 4, 4), "idle cannot be given work"),
    ],
)
def test_a_batch_that_cannot_be_kept_is_refused(campaign, batch, cause):
    campaign.join("idle", translates=False)
    reserve_for(campaign, "awa", 2, 3)
    with pytest.raises(RefusalError, match=cause):
        reserve_for(campaign, *batch)


def test_guidelines_come_until_acknowledged_and_again_when_their_words_change(campaign):
    project = campaign.project
    change_project(OPERATOR, project, guidelines="Be brief.\nBe clear.")
    brief = campaign.sync("awa").briefs[project]
    assert brief.guidelines == "Be brief.\nBe clear."
    given = {"project": "seed", "version": brief.guidelines_version}
    assert campaign.sync("awa", action("acknowledge", **given)).briefs == {}
    change_project(OPERATOR, project, guidelines="Be brief.\r\nBe clear.")
    assert list(map(str, acknowledged_by(project))) == ["awa"]
    change_project(OPERATOR, project, guidelines="Be exact.")
    assert campaign.send("awa", "acknowledge", **given) == Outcome.OUTDATED
    assert campaign.sync("awa").briefs[project].guidelines == "Be exact."
    assert not acknowledged_by(project)


def test_the_commands_steer_a_correction(in_scope):
    def run(line):
        result = CliRunner(catch_exceptions=False).invoke(main, ["project", *line.split()])
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout) if line.endswith("--json") else result.stderr

    campaign = Campaign(segments=4, workflow="correction", state="paused")
    campaign.team(awa=1, binta=1, cheick=1)
    made = run(f"create nko/fix --dataset seed --target {TARGET} --workflow correction")
    assert "4 segments to correct" in made
    run("set nko/fix --segments 2-")
    assert len(run("team nko/fix awa binta --json")) == 2
    run("reserve nko/fix binta --segments 3- --days 7")
    assert (campaign.positions("cheick"), campaign.positions("awa")) == ([], [2])
    (batch,) = run("reservations nko/fix --json")
    run(f"unreserve nko {batch['id']}")
    run("team nko/fix --everyone")
    assert campaign.positions("cheick") == [3, 4]
