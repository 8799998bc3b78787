import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from multitext.datasets.actions import import_dataset
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.workflows.actions.projects import create_project
from tests.campaign import TARGET, table

PREFERENCES = "/accounts/preferences/"


@pytest.fixture
def awa(campaign, client):
    texts = table(eng_Latn=["Water"], fra_Latn=["Eau"], bam_Latn=["Ji"])
    create_project(OPERATOR, "words", import_dataset(OPERATOR, "words", texts), TARGET)
    member = campaign.join("awa", sources=["eng_Latn"])
    client.force_login(member.user)
    return member


def save(client, *sources, target=TARGET):
    return client.post("/orgs/nko/sources/", {"target": target, "sources": sources}, follow=True)


def offered(page):
    return set(re.findall(r'<option value="(\w+)"', page.text))


def test_new_segments_come_in_the_chosen_languages_and_order(client, campaign, awa):
    page = save(client, "fra_Latn", "", "bam_Latn", "fra_Latn")

    assertContains(page, "Your source languages are saved.")
    assert re.findall(r'value="(\w+)" selected', page.text) == ["fra_Latn", "bam_Latn"]
    [lease] = [each for each in campaign.leases("awa") if each.project.slug == "words"]
    assert list(lease.sources.values()) == ["Eau", "Ji"]


def test_only_the_languages_of_the_organizations_datasets_are_offered(client, awa):
    with scope(create_organization("other").pk):
        import_dataset(OPERATOR, "theirs", table(spa_Latn=["Agua"]))
    assert offered(client.get(PREFERENCES)) == {"bam_Latn", "eng_Latn", "fra_Latn"}


def test_a_source_that_a_coordinator_gave_survives_saving(client, awa):
    qualify(OPERATOR, awa, TARGET, sources=["por_Latn"])
    save(client, "eng_Latn", "por_Latn")
    assert awa.qualifications.get().sources == ["eng_Latn", "por_Latn"]


@pytest.mark.parametrize(
    ("source", "target"),
    [("spa_Latn", TARGET), (TARGET, TARGET), ("\x00", TARGET), ("eng_Latn", "fra_Latn")],
)
def test_a_language_that_was_not_offered_changes_nothing(client, awa, source, target):
    assertContains(save(client, source, target=target), "Choose again.")
    assert list(awa.qualifications.values_list("language", "sources")) == [(TARGET, ["eng_Latn"])]


def test_a_member_of_two_organizations_has_a_form_for_each_target(client, awa):
    with scope(create_organization("other").pk):
        there = add_member(OPERATOR, "awa")
        qualify(OPERATOR, there, "zgh_Tfng")
    client.force_login(there.user)
    page = client.get(PREFERENCES)
    assertContains(page, 'action="/orgs/nko/sources/"', count=1)
    assertContains(page, 'action="/orgs/other/sources/"', count=1)


def test_a_member_without_a_target_language_still_picks_the_interface(client, cast):
    client.force_login(cast.owner.user)
    page = client.get(PREFERENCES)
    assertContains(page, "model-translated")
    assertNotContains(page, "Source languages")
