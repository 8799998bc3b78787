from pytest_django.asserts import assertContains

from multitext.organizations.actions import organizations
from multitext.organizations.queries import memberships_of
from tests.people import browser_of, join_with_own_password, with_password

PAGE = "/new-organization/"
NEW = {"name": "Tamazight", "slug": "zgh", "time_zone": "Africa/Casablanca"}


def test_only_operators_create_organizations_by_default(cast):
    assert browser_of(cast.owner).post(PAGE, NEW).status_code == 404


def test_a_setting_lets_anyone_do_so_with_a_password_of_their_own(cast, settings):
    settings.ANYONE_CREATES_ORGANIZATIONS = True
    phone = browser_of(with_password(cast.translator))
    assertContains(phone.post(PAGE, NEW), "only you know")
    join_with_own_password(phone, PAGE, **NEW)
    assert [each.role for each in memberships_of(cast.translator.user)] == ["translator", "owner"]


def test_a_user_owns_only_so_many(cast, settings, monkeypatch):
    settings.ANYONE_CREATES_ORGANIZATIONS = True
    monkeypatch.setattr(organizations, "MAX_OWNED", 1)
    page = join_with_own_password(browser_of(with_password(cast.owner)), PAGE, **NEW)
    assertContains(page, "operator for another")


def test_the_short_name_follows_a_name_that_has_latin_letters(cast, settings):
    settings.ANYONE_CREATES_ORGANIZATIONS = True
    phone = browser_of(with_password(cast.owner))
    assertContains(phone.post(PAGE, NEW | {"name": "ߒߞߏ", "slug": ""}), "give a short name")
    join_with_own_password(phone, PAGE, **NEW | {"name": "Kanjamadi École", "slug": ""})
    assert "kanjamadi-ecole" in [each.organization.slug for each in memberships_of(cast.owner.user)]
