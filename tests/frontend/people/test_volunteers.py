import re

import pytest
from pytest_django.asserts import assertContains

from multitext.datasets.actions import import_dataset
from multitext.lexicon.actions import store_lexicon, store_vocabulary
from multitext.organizations.actions.members import change_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.organizations.scopes import scope
from multitext.volunteers.actions import open_to_volunteers
from multitext.workflows.actions.projects import change_project
from tests.campaign import TARGET, Campaign, table
from tests.people import browser_of, join_with_own_password, secret_on, sign_up, with_password
from tests.tenant import Tenant, routes, undone

PAGE = "/orgs/nko/projects/seed/volunteers/"


@pytest.fixture
def link(cast, campaign):
    return secret_on(browser_of(cast.owner).post(PAGE, {"verifier_level": 1}, follow=True))


def projects_leased_by(campaign, username):
    return {lease.project.slug for lease in campaign.leases(username)}


def test_a_volunteer_gets_work_in_the_open_project_only(link, campaign):
    Campaign(slug="paid", priority=9)
    sign_up(link, "awa")
    assert projects_leased_by(campaign, "awa") == {"seed"}
    assert member_named("awa").qualifications.get().verifier_level == 1


def test_volunteers_do_not_shut_the_team_out(link, campaign):
    sign_up(link, "awa")
    campaign.join("binta")
    assert projects_leased_by(campaign, "binta") == {"seed"}


def test_a_link_serves_many_and_once_revoked_never_again(link, cast):
    owner = browser_of(cast.owner)
    assert [sign_up(link, name).page.status_code for name in ("awa", "binta")] == [302, 302]
    assert secret_on(owner.get(PAGE)) == link
    owner.post(f"{PAGE}close/")
    assert secret_on(owner.post(PAGE, {"verifier_level": 0}, follow=True)) != link
    assert sign_up(link, "cheick").page.status_code == 404
    assert member_named("awa").is_active


def test_a_wrong_key_and_an_archived_project_admit_nobody(link, campaign):
    assert sign_up(link[:-1] + "ߒ/", "awa").page.status_code == 404
    change_project(OPERATOR, campaign.project, state="archived")
    assert sign_up(link, "awa").page.status_code == 404


def test_a_second_link_adds_its_project_and_undoes_no_decision(link, cast, campaign):
    awa = sign_up(link, "awa")
    second = open_to_volunteers(cast.owner, Campaign(slug="more").project, verifier_level=2).url
    qualify(cast.coordinator, member_named("awa"), TARGET, verifier_level=0)
    awa.post(second)
    assert projects_leased_by(campaign, "awa") == {"seed", "more"}
    assert member_named("awa").qualifications.get().verifier_level == 0
    change_member(cast.coordinator, member_named("awa"), is_active=False)
    assertContains(awa.post(link), "already a member")
    assert not member_named("awa").is_active


def test_a_member_of_another_organization_volunteers_with_a_password_of_their_own(link, cast):
    outsider = browser_of(with_password(cast.outsider))
    assertContains(outsider.post(link), "only you know")
    join_with_own_password(outsider, link)
    assert member_named("outsider").is_volunteer


def test_help_quotes_none_of_the_organizations_other_work_to_a_volunteer(link, campaign):
    import_dataset(OPERATOR, "pairs", table(eng_Latn=["Sentence 1."], nqo_Nkoo=["private"]))
    store_lexicon("eng_Latn", TARGET, {"sentence": ["private"]}, material=1)
    store_vocabulary(TARGET, ["private"], material=1)
    awa, api = sign_up(link, "awa"), "/api/v1/orgs/nko/"
    held = {"assignments": [campaign.leases("awa")[0].assignment.pk]}
    query = {"source": "eng_Latn", "target": TARGET, "q": "Sentence 1."}

    def quoted():
        answers = [
            awa.get(api + path, query)
            for path in ("memory/", "concordance/", f"completions/{TARGET}/")
        ]
        answers.append(awa.post(f"{api}help/", held, "application/json"))
        return ["private" in answer.text for answer in answers]

    assert quoted() == [False] * 4
    change_member(OPERATOR, member_named("awa"), is_volunteer=False)
    assert quoted() == [True] * 4


def test_no_address_shows_a_volunteer_another_project_or_its_people(db):
    tenant = Tenant("nko")
    with scope(tenant.organization.pk):
        awa = sign_up(open_to_volunteers(OPERATOR, Campaign(slug="open").project).url, "awa")
    for route in (route for route, _ in routes() if "<slug:org>" in route):
        url = "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(tenant.arguments[name[1]]), route)
        with undone():
            shown = awa.get(url).getvalue().replace(url.encode(), b"")
        assert not re.search(rb"nko-(seed|translation|suggestion|owner|job|guest)", shown), route
