"""No organization keeps or gains power over an account that is not its alone."""

import pytest
from pytest_django.asserts import assertContains

from multitext.accounts.actions import appoint_operator, describe_user, set_password
from multitext.accounts.links import password_link
from multitext.errors import RefusalError
from multitext.organizations.actions.invitations import accept_invitation, invite
from multitext.organizations.actions.joining import Applicant, with_new_password
from multitext.organizations.actions.members import add_member, change_member
from multitext.organizations.actions.passwords import reset_password
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import places_of
from multitext.organizations.scopes import scope
from tests.people import (
    OWN_PASSWORD,
    PASSWORD,
    TEAM,
    browser_of,
    chosen,
    join_with_own_password,
    secret_on,
    use_password_link,
    with_password,
)

pytestmark = pytest.mark.usefixtures("in_scope")

ME = "/api/v1/orgs/nko/me/"


def add_elsewhere(cast, is_active=True):
    with scope(cast.outsider.organization_id):
        change_member(OPERATOR, add_member(OPERATOR, "translator"), is_active=is_active)


def invite_elsewhere(cast):
    with scope(cast.outsider.organization_id):
        return invite(cast.outsider)


def test_a_reset_signs_the_member_out_and_only_its_latest_link_works_once(cast):
    phone, coordinator = browser_of(with_password(cast.translator)), browser_of(cast.coordinator)
    first, second = (
        secret_on(coordinator.post(f"{TEAM}members/translator/password/")) for _ in "12"
    )
    assert phone.get(ME).status_code == 401
    assert not use_password_link(first)
    assert use_password_link(second).get(ME).json()["username"] == "translator"
    assert not use_password_link(second)


GAINS = {
    "a second organization": add_elsewhere,
    "a second organization, deactivated": lambda cast: add_elsewhere(cast, is_active=False),
    "the site": lambda cast: appoint_operator("translator"),
    "the coordinator's role": lambda cast: change_member(
        cast.owner, cast.translator, role="coordinator"
    ),
}
each_gain = pytest.mark.parametrize("gain", GAINS.values(), ids=GAINS)


@each_gain
def test_a_password_cannot_be_reset_once_its_account_has_more(cast, api_as, gain):
    with_password(cast.translator)
    gain(cast)
    answer = api_as(cast.coordinator).post("/api/v1/orgs/nko/members/translator/reset-password/")
    assert answer.status_code in (400, 404)
    cast.translator.user.refresh_from_db()
    assert cast.translator.user.check_password(PASSWORD)


@each_gain
def test_a_reset_link_made_earlier_dies_when_its_account_gains_more(cast, gain):
    link = reset_password(cast.coordinator, with_password(cast.translator))
    gain(cast)
    assert not use_password_link(link)


@pytest.mark.parametrize("loss", [{"is_active": False}, {"role": "translator"}])
def test_password_links_die_with_their_makers_power(cast, loss):
    links = [reset_password(cast.coordinator, cast.translator)]
    links.append(password_link(add_member(cast.coordinator, "awa").user))
    change_member(cast.owner, cast.coordinator, **loss)
    assert not any(map(use_password_link, links))


def test_an_owner_resets_a_coordinators_password_but_no_owners(cast):
    assert use_password_link(reset_password(cast.owner, cast.coordinator))
    for owner in (cast.owner, add_member(OPERATOR, "second", role="owner")):
        with pytest.raises(RefusalError, match="Only this member"):
            reset_password(cast.owner, owner)


def test_a_member_whom_email_reaches_resets_their_own_password(cast, settings):
    describe_user(cast.translator.user, name="", email="awa@example.org")
    assert reset_password(cast.coordinator, cast.translator)
    settings.EMAIL_URL = "memorymail://"
    with pytest.raises(RefusalError, match="has an email address"):
        reset_password(cast.coordinator, cast.translator)


def test_a_coordinator_who_knows_the_password_is_shut_out_when_its_user_joins_another(cast):
    coordinator = use_password_link(reset_password(cast.coordinator, cast.translator))
    user = cast.translator.user
    user.refresh_from_db()
    phone, link = browser_of(cast.translator), invite_elsewhere(cast)[1]
    assertContains(phone.post(link), "only you know")
    assertContains(
        join_with_own_password(phone, link, **chosen(PASSWORD)), "differs from the current"
    )
    assertContains(join_with_own_password(phone, link, old_password="guess"), "not your current")
    assert len(places_of(user)) == 1

    join_with_own_password(phone, link)
    user.refresh_from_db()
    assert user.check_password(OWN_PASSWORD)
    assert phone.get("/api/v1/orgs/other/me/").status_code == 200
    assert coordinator.get(ME).status_code == 401


@pytest.mark.parametrize(("answer", "left"), [("yes", "typed@example.org"), ("no", "")])
def test_an_address_that_an_organization_typed_stays_only_if_its_user_owns_it(cast, answer, left):
    awa = with_password(add_member(cast.coordinator, "awa", email="typed@example.org"))
    phone, link = browser_of(awa), invite_elsewhere(cast)[1]
    emailed = password_link(awa.user)
    assertContains(join_with_own_password(phone, link), "This field is required")
    join_with_own_password(phone, link, keeps_email=answer)
    awa.user.refresh_from_db()
    assert (awa.user.email, len(places_of(awa.user))) == (left, 2)
    assert set(awa.user.emailaddress_set.values_list("email", flat=True)) <= {left}
    assert not use_password_link(emailed)


def test_the_action_itself_wants_a_new_password_proven_by_the_present_one(cast):
    user, (made, _) = with_password(cast.translator).user, invite_elsewhere(cast)
    applicant = with_new_password(user, PASSWORD, OWN_PASSWORD)
    with scope(made.organization_id):
        with pytest.raises(RefusalError, match="Choose a new password"):
            accept_invitation(Applicant(user), made)
        set_password(type(user).objects.get(pk=user.pk), "changed in the meantime")
        with pytest.raises(RefusalError, match="has just changed"):
            accept_invitation(applicant, made)


def test_the_join_page_is_no_way_to_guess_the_password_of_a_phone_left_open(cast):
    phone, link = browser_of(with_password(cast.translator)), invite_elsewhere(cast)[1]
    tries = [join_with_own_password(phone, link, old_password=str(n)) for n in range(6)]
    assert tries[-1].status_code == 429
