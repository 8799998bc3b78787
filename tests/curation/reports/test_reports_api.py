from dataclasses import asdict

import pytest
from django.utils import timezone

from multitext.organizations.queries import member_named
from multitext.reports import queries
from tests.campaign import Campaign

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
    assert api.get(f"{REPORTS}edits/seed/").json() == asdict(queries.edits(project))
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
