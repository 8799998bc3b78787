from dataclasses import asdict

import pytest
from django.utils import timezone

from multitext.organizations.queries import member_named
from multitext.reports import analysis, queries
from tests.campaign import Campaign
from tests.jobs import run_waiting_jobs

REPORTS = "/api/v1/orgs/nko/reports/"


@pytest.fixture
def api(campaign, cast, api_as):
    campaign.team(awa=0, binta=1)
    campaign.submit(by="awa", text="one")
    campaign.submit(by="binta", text="one!")
    return api_as(cast.coordinator)


def test_reports_have_the_shapes_that_the_command_line_prints(api, campaign, organization):
    project = campaign.project
    assert api.get(f"{REPORTS}status/").json() == list(map(asdict, queries.status([project])))
    assert api.get(f"{REPORTS}edits/seed/").json() == asdict(analysis.edits(project))
    assert api.get(f"{REPORTS}work/").json() == list(map(asdict, queries.work(organization)))


def test_status_can_be_of_one_project(api):
    Campaign(slug="news")
    assert [row["project"] for row in api.get(f"{REPORTS}status/?project=news").json()] == ["news"]


def test_work_is_filtered_by_month(api):
    assert len(api.get(f"{REPORTS}work/?month={timezone.now():%Y-%m}").json()) == 2
    assert api.get(f"{REPORTS}work/?month=2001-01").json() == []
    assert "not a month" in api.get(f"{REPORTS}work/?month=2001-13").json()["detail"]


def test_a_translator_gets_only_their_own_work(api, api_as):
    rows = api_as(member_named("binta")).get(f"{REPORTS}work/").json()
    assert [(row["username"], row["kind"], row["segments"]) for row in rows] == [
        ("binta", "review", 1)
    ]


def test_the_dashboard_tells_who_holds_what(api, campaign):
    campaign.join("cheick", level=2)
    campaign.leases("cheick")
    board = api.get(f"{REPORTS}dashboard/seed/").json()
    assert [(row["username"], row["reviews"]) for row in board["holdings"]] == [("cheick", 1)]
    assert board["pace"]["per_day"] == 2


def test_an_analysis_is_one_job_whoever_asks_and_its_result_is_kept(api, api_as, cast):
    url = f"{REPORTS}analysis/seed/"
    assert api.get(url).json() == {"made_at": None, "is_current": False, "findings": None}
    assert api.post(url).json()["id"] == api_as(cast.owner).post(url).json()["id"]
    run_waiting_jobs()
    found = api.get(url).json()
    assert found["is_current"]
    assert found["findings"]["changes"]["changed"] == 1
