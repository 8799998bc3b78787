import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from multitext.organizations.actions.members import qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.workflows.actions.projects import create_project
from tests.campaign import TARGET, Campaign
from tests.jobs import run_waiting_jobs

REPORTS = "/orgs/nko/reports/"
PROJECT = "/orgs/nko/projects/seed/"


@pytest.fixture
def reviewed(cast, campaign):
    """The campaign's segment is translated, and edited in its first review."""
    campaign.awa, _ = campaign.team(awa=0, binta=1)
    campaign.submit("awa", "one")
    campaign.submit("binta", "once")
    return campaign


def numbers(*values):
    return "".join(f'<td class="number">{value}</td>' for value in values)


def words_of(page):
    return " ".join(strip_tags(page.text.replace("<td", " <td")).split())


def test_a_coordinator_sees_each_round_and_everyones_work(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    page = client.get(REPORTS)
    assert "Review 1 1 0 0 Review 2 0 0 1" in words_of(page)
    assertContains(page, f'<td class="name"><bdi>awa</bdi></td>{numbers(1, 0)}', html=True)
    assertContains(page, f'<td class="name"><bdi>binta</bdi></td>{numbers(0, 1)}', html=True)


def test_the_analysis_is_made_on_request_and_shown_with_its_age(client, cast, reviewed, clock):
    client.force_login(cast.coordinator.user)
    assertNotContains(client.get(f"{PROJECT}analysis/"), "Edits per round")
    job = client.post(f"{PROJECT}analysis/").url
    run_waiting_jobs()
    clock.advance(hours=2)
    shown = words_of(client.get(job, follow=True))
    assert "Made 2 hours ago. No text has changed since." in shown
    assert "Review 1 1 1 (100%) 1.00 ± 0.00" in shown
    assert "Above 80% 1 (100%)" in shown
    assert "awa 1 0 1 (100%) 33%" in shown

    reviewed.join("cheick", level=2)
    reviewed.submit("cheick", "once")
    assertContains(client.get(f"{PROJECT}analysis/"), "Work has come in since.")


def test_the_dashboard_says_why_work_waits_and_who_holds_the_rest(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    assert "1 segment waits for a level-2 reviewer. Nobody is" in words_of(client.get(PROJECT))
    reviewed.join("cheick", level=2)
    reviewed.leases("cheick")
    shown = words_of(client.get(PROJECT))
    assert "waits for" not in shown
    assert "cheick 0 1 1 day" in shown


def test_a_finished_project_says_so_and_leads_to_its_release(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    for name, level in [("cheick", 2), ("djene", 3)]:
        assertNotContains(client.get(PROJECT), "Every segment is finished.")
        reviewed.join(name, level=level)
        reviewed.submit(name, "once")
    shown = words_of(client.get(PROJECT))
    assert "Every segment is finished. Releases Pay" in shown
    assert "Expected finish" not in shown


def test_a_project_without_work_has_a_dashboard_and_an_analysis(client, cast, campaign):
    client.force_login(cast.coordinator.user)
    assertContains(client.get(PROJECT), "No work has been submitted yet.", count=2)
    client.post(f"{PROJECT}analysis/")
    run_waiting_jobs()
    assertContains(client.get(f"{PROJECT}analysis/"), "Edits per round")


def test_charts_keep_their_decimal_points_in_a_language_with_commas(client, cast, reviewed):
    client.force_login(cast.coordinator.user)
    page = client.get(PROJECT, headers={"Accept-Language": "fr"})
    assertContains(page, 'lang="fr"')
    assertContains(page, 'y="-100.00" width="2.67" height="100.00"')


def test_a_translator_sees_only_their_own_counts(client, reviewed):
    client.force_login(reviewed.awa.user)
    page = client.get(REPORTS)
    assertContains(page, f'<td class="name"><bdi>seed</bdi></td>{numbers(1, 0)}', html=True)
    assertContains(page, '<td class="name">', count=1)
    assertNotContains(page, "/files/")


@pytest.mark.parametrize(
    ("who", "path"),
    [
        ("outsider", REPORTS),
        ("outsider", f"{PROJECT}files/"),
        ("translator", PROJECT),
        ("translator", f"{PROJECT}analysis/"),
        ("translator", f"{PROJECT}files/"),
        ("coordinator", "/orgs/nko/projects/missing/"),
    ],
)
def test_forbidden_and_missing_reports_look_alike(client, cast, campaign, who, path):
    client.force_login(getattr(cast, who).user)
    page = client.get(path)
    assert (page.status_code, page.text) == (404, client.get("/missing/").text)


def test_a_projects_name_stays_text(client, cast, campaign):
    create_project(OPERATOR, "bold", campaign.dataset, "bam_Latn", name="<b>Bold</b>")
    client.force_login(cast.coordinator.user)
    assertContains(client.get(REPORTS), "<bdi>&lt;b&gt;Bold&lt;/b&gt;</bdi>")


@pytest.mark.parametrize("path", [REPORTS, PROJECT])
def test_more_projects_and_members_cost_no_more_queries(
    client, cast, reviewed, django_assert_num_queries, path
):
    client.force_login(cast.coordinator.user)
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    before = len(queries)
    second = Campaign(segments=3, slug="second")
    second.join("cheick")
    second.submit("cheick", "two")
    qualify(OPERATOR, member_named("cheick"), TARGET, verifier_level=2)
    second.leases("cheick")

    with django_assert_num_queries(before):
        assertContains(client.get(path), "cheick")
