import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions.projects import create_project
from tests.campaign import Campaign

REPORTS = "/orgs/nko/reports/"


@pytest.fixture
def reviewed(cast, campaign):
    """The campaign's segment is translated, and edited in its first review."""
    campaign.awa, _ = campaign.team(awa=0, binta=1)
    campaign.submit("awa", "one")
    campaign.submit("binta", "once")
    return campaign


def numbers(*values):
    return "".join(f'<td class="number">{value}</td>' for value in values)


def test_a_coordinator_sees_each_round_and_everyones_work(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    page = client.get(REPORTS)
    assertContains(page, f'<tr><th scope="row">Review 2</th>{numbers(1, 0, 0)}</tr>', html=True)
    assertContains(page, f'<td class="name"><bdi>awa</bdi></td>{numbers(1, 0)}', html=True)
    assertContains(page, f'<td class="name"><bdi>binta</bdi></td>{numbers(0, 1)}', html=True)


def test_a_projects_page_shows_the_edits_of_each_round(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    row = f'<tr><th scope="row">Review 1</th>{numbers(1, 1, "1.0 ± 0.0")}</tr>'
    assertContains(client.get(f"{REPORTS}seed/"), row, html=True)


def test_a_translator_sees_only_their_own_counts(client, reviewed):
    client.force_login(reviewed.awa.user)
    page = client.get(REPORTS)
    assertContains(page, f'<td class="name">seed</td>{numbers(1, 0)}', html=True)
    assertContains(page, '<td class="name">', count=1)
    assertNotContains(page, "jsonl")


def test_a_download_holds_the_sources_and_each_version(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    assertContains(client.get(REPORTS), f"{REPORTS}seed/jsonl/")
    download = client.get(f"{REPORTS}seed/jsonl/")
    assert download.filename == "seed.jsonl"
    assert json.loads(download.getvalue())["texts"] == {
        "eng_Latn": "Sentence 1.",
        "nqo_Nkoo.v1": "one",
        "nqo_Nkoo.v2": "once",
    }


@pytest.mark.parametrize(
    ("who", "path"),
    [
        ("outsider", ""),
        ("outsider", "seed/csv/"),
        ("translator", "seed/"),
        ("translator", "seed/csv/"),
        ("coordinator", "missing/"),
        ("coordinator", "seed/pdf/"),
    ],
)
def test_forbidden_and_missing_reports_look_alike(client, cast, campaign, who, path):
    client.force_login(getattr(cast, who).user)
    page = client.get(REPORTS + path)
    assert (page.status_code, page.text) == (404, client.get("/missing/").text)


def test_a_projects_name_stays_text(client, cast, campaign):
    create_project(OPERATOR, "bold", campaign.dataset, "bam_Latn", name="<b>Bold</b>")
    client.force_login(cast.coordinator.user)
    assertContains(client.get(REPORTS), "<bdi>&lt;b&gt;Bold&lt;/b&gt;</bdi>")


def test_more_projects_and_members_cost_no_more_queries(
    client, cast, reviewed, django_assert_num_queries
):
    client.force_login(cast.coordinator.user)
    with CaptureQueriesContext(connection) as queries:
        client.get(REPORTS)
    before = len(queries)
    second = Campaign(segments=3, slug="second")
    second.join("cheick")
    second.submit("cheick", "two")

    with django_assert_num_queries(before):
        assertContains(client.get(REPORTS), "cheick")
