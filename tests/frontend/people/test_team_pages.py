import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects
from rest_framework.test import APIClient

from multitext.accounts.actions import appoint_operator
from multitext.organizations.actions.invitations import invite
from multitext.organizations.models import Event, Organization, Token
from multitext.organizations.queries import member_named, memberships_of
from tests.campaign import Campaign
from tests.people import (
    TEAM,
    browser_of,
    languages,
    secret_on,
)

pytestmark = pytest.mark.usefixtures("in_scope")

SETTINGS = {"role": "translator", "translation_limit": 50, "review_limit": 50}
NEW = {"name": "Tamazight", "slug": "zgh", "time_zone": "Africa/Casablanca"}


def log_of(member):
    return [str(each) for each in Event.objects.filter(actor=member).order_by("pk")]


def test_one_form_sets_languages_levels_and_limits_and_logs_what_changed(cast, campaign):
    campaign.join("awa")
    typed = {**SETTINGS, "review_limit": 5, "is_away": "on"}
    typed |= languages({"language": "bam_Latn", "verifier_level": 3}, {"verifier_level": 0})
    for _ in range(2):
        assertRedirects(browser_of(cast.coordinator).post(f"{TEAM}members/awa/", typed), TEAM)
    assert log_of(cast.coordinator) == [
        "Set awa to level 3 in bam_Latn",
        "Took awa off nqo_Nkoo",
        "Let awa hold 5 reviews",
        "Marked awa as away",
    ]


def test_languages_may_be_given_by_name(cast, campaign):
    awa = campaign.join("awa")
    row = {"language": "Bambara", "verifier_level": 1, "sources": "French, eng_Latn"}
    typed = SETTINGS | languages(row)
    assertRedirects(browser_of(cast.coordinator).post(f"{TEAM}members/awa/", typed), TEAM)
    skills = awa.qualifications.get()
    assert (skills.language, skills.sources) == ("bam_Latn", ["fra_Latn", "eng_Latn"])


def test_a_refused_form_changes_nothing(cast):
    typed = {**SETTINGS, **languages({"language": "bam_Latn", "verifier_level": 3})}
    assertContains(browser_of(cast.owner).post(f"{TEAM}members/owner/", typed), "needs an owner")
    owner = member_named("owner")
    assert (owner.role, list(owner.qualifications.all()), log_of(owner)) == ("owner", [], [])


def test_a_coordinator_sets_their_own_languages_and_no_superiors(cast):
    coordinator = browser_of(cast.coordinator)
    typed = {
        **SETTINGS,
        "role": "owner",
        **languages({"language": "bam_Latn", "verifier_level": 1}),
    }
    coordinator.post(f"{TEAM}members/coordinator/", typed)
    assert log_of(cast.coordinator) == ["Set coordinator to level 1 in bam_Latn"]
    for page in ("", "active/", "password/"):
        assert coordinator.post(f"{TEAM}members/owner/{page}", typed).status_code == 404


@pytest.mark.parametrize(
    ("role", "page"),
    [
        ("translator", "team/"),
        ("translator", "team/invite/"),
        ("translator", "team/members/translator/"),
        ("coordinator", "settings/"),
        ("coordinator", "projects/seed/volunteers/"),
    ],
)
def test_a_page_is_missing_below_its_role(cast, campaign, role, page):
    assert browser_of(getattr(cast, role)).get(f"/orgs/nko/{page}").status_code == 404


def test_deactivating_frees_a_members_work_and_can_be_undone(cast, campaign):
    awa, _ = campaign.team(awa=0, binta=0)
    coordinator, active = browser_of(cast.coordinator), f"{TEAM}members/awa/active/"
    assert campaign.leases("awa")
    assertContains(coordinator.post(active, follow=True), "Deactivated")
    assert campaign.leases("binta")
    assert memberships_of(awa.user) == []
    coordinator.post(active, {"reactivate": ""})
    assert memberships_of(awa.user) == [awa]


def test_the_team_page_searches_and_takes_no_more_queries_for_more_people(cast, campaign):
    owner = browser_of(cast.owner)

    def queries():
        invite(cast.owner, qualifications=[{"language": "nqo_Nkoo"}])
        with CaptureQueriesContext(connection) as captured:
            owner.get(TEAM)
        return len(captured)

    few = queries()
    campaign.team(awa=1, binta=2)
    assert queries() == few
    page = owner.get(TEAM, {"q": "BIN"})
    assertContains(page, "members/binta/")
    assertNotContains(page, "members/awa/")


def test_a_token_is_shown_once_and_works_until_it_is_revoked(cast):
    translator, tokens = browser_of(cast.translator), "/orgs/nko/tokens/"
    secret = secret_on(translator.post(tokens, {"name": "script"}))
    script = APIClient(headers={"Authorization": f"Token {secret}"})
    assertNotContains(translator.get(tokens), secret)
    assert script.get("/api/v1/orgs/nko/me/").status_code == 200
    translator.post(f"{tokens}{Token.objects.get().pk}/revoke/")
    assert script.get("/api/v1/orgs/nko/me/").status_code == 401
    assert len(log_of(cast.translator)) == 2


def test_an_owner_changes_the_time_zone(cast):
    browser_of(cast.owner).post(
        "/orgs/nko/settings/", {"name": "nko", "time_zone": "Africa/Bamako"}
    )
    assert Organization.objects.get(slug="nko").time_zone == "Africa/Bamako"
    assert log_of(cast.owner) == ["Set the time zone to Africa/Bamako"]


def test_an_operator_goes_from_the_home_page_to_an_organization_of_their_own(client):
    operator = appoint_operator("first")
    client.force_login(operator)
    assertContains(client.get("/"), "/new-organization/")
    assertContains(
        client.post("/new-organization/", {**NEW, "slug": "nko"}), "already an organization"
    )
    assertContains(client.post("/new-organization/", NEW, follow=True), "/orgs/zgh/team/invite/")
    assert [(each.organization.name, each.role) for each in memberships_of(operator)] == [
        ("Tamazight", "owner")
    ]


def test_the_next_steps_go_once_all_are_taken(cast):
    owner = browser_of(cast.owner)
    assertContains(owner.get("/"), "Upload a corpus")
    Campaign().join("awa")
    assertNotContains(owner.get("/"), "Upload a corpus")
