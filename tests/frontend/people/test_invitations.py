from smtplib import SMTPException

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from multitext.accounts.actions import create_user
from multitext.accounts.models import User
from multitext.errors import NotFoundError, RefusalError
from multitext.organizations import mail
from multitext.organizations.actions.accounts import set_account_active
from multitext.organizations.actions.invitations import accept_invitation, invite
from multitext.organizations.actions.joining import newcomer
from multitext.organizations.actions.members import change_member
from multitext.organizations.models import Event, Invitation
from multitext.organizations.queries import find_member, member_named
from tests.people import PASSWORD, TEAM, browser_of, chosen, languages, secret_on, sign_up

pytestmark = pytest.mark.usefixtures("in_scope")

NKO = {"language": "nqo-nkoo", "verifier_level": 2, "sources": "fra_Latn, bam_Latn"}
OFFER = {"role": "translator", "places": 1, "days": 14, **languages(NKO)}


@pytest.fixture
def sends_email(settings):
    settings.EMAIL_URL = "memorymail://"


def test_a_newcomer_joins_once_with_the_languages_that_were_set_ahead(cast):
    coordinator = browser_of(cast.coordinator)
    link = secret_on(coordinator.post(f"{TEAM}invite/", {**OFFER, "label": "Awa Camara"}))
    assertContains(coordinator.get(TEAM), "Awa Camara")
    awa = sign_up(link, "awa")
    assert awa.get("/api/v1/orgs/nko/me/").json()["qualifications"] == [
        {
            "language": "nqo_Nkoo",
            "translates": False,
            "verifier_level": 2,
            "sources": ["fra_Latn", "bam_Latn"],
        }
    ]
    assert sign_up(link, "binta").page.status_code == 404
    assertNotContains(coordinator.get(TEAM), "Awa Camara")
    assert (
        str(Event.objects.latest("pk")) == "Joined as translator through the invitation Awa Camara"
    )


def test_a_link_is_stored_nowhere(cast):
    secret = invite(cast.owner)[1].split("/")[-2]
    assert secret not in str([*Invitation.objects.values(), *Event.objects.values()])


@pytest.mark.parametrize(
    "end",
    [
        lambda cast, made, clock: clock.advance(days=15),
        lambda cast, made, clock: browser_of(cast.owner).post(
            f"{TEAM}invitations/{made.pk}/revoke/"
        ),
        lambda cast, made, clock: change_member(cast.owner, cast.coordinator, role="translator"),
        lambda cast, made, clock: change_member(cast.owner, cast.coordinator, is_active=False),
        lambda cast, made, clock: set_account_active(cast.coordinator.user, is_active=False),
    ],
    ids=[
        "expired",
        "revoked",
        "inviter demoted",
        "inviter deactivated",
        "inviter's account closed",
    ],
)
def test_an_invitation_ends(cast, clock, end):
    made, link = invite(cast.coordinator)
    end(cast, made, clock)
    assertContains(sign_up(link, "awa").page, "has expired", status_code=404)
    with pytest.raises(NotFoundError):  # as for someone who had passed the page's own check
        accept_invitation(newcomer("awa", PASSWORD), made)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"username": "OWNER"}, "This username is taken."),
        ({"username": "two words"}, "A username starts with"),
        (chosen("short"), "This password is too short."),
        ({"email": "taken@example.org"}, "Another account has the address"),
        ({"name": "x" * 201}, "at most 200"),
    ],
)
def test_a_refused_newcomer_is_told_why_and_takes_no_place(cast, typed, message):
    create_user("someone", email="taken@example.org")
    link = invite(cast.owner)[1]
    assertContains(sign_up(link, **{"username": "awa", **typed}).page, message)
    assert not User.objects.filter(username="awa").exists()
    assert sign_up(link, "awa").page.status_code == 302


def test_a_classroom_joins_through_one_link_from_one_address(cast):
    link = invite(cast.coordinator, places=25)[1]
    assert [sign_up(link, f"pupil{n}").page.status_code for n in range(26)] == [302] * 25 + [404]


def test_a_flood_of_sign_ups_is_told_to_wait(cast, settings):
    settings.ACCOUNT_RATE_LIMITS = {"join": "1/h/key"}
    link = invite(cast.coordinator, places=5)[1]
    assert [sign_up(link, name).page.status_code for name in ("awa", "binta")] == [302, 429]


def test_a_user_joins_by_accepting_and_not_by_looking(cast):
    client, link = Client(), invite(cast.owner, role="coordinator")[1]
    client.force_login(create_user("awa"))
    assertContains(client.get(link), "Not you?")
    assert find_member("awa") is None
    client.post(link)
    assert member_named("awa").role == "coordinator"


def test_an_invitation_neither_promotes_nor_reactivates(cast):
    made, link = invite(cast.owner, role="owner")
    change_member(cast.owner, cast.translator, is_active=False)
    assertContains(browser_of(cast.translator).post(link), "already a member")
    made.refresh_from_db()
    assert (member_named("translator").is_active, made.places) == (False, 1)


def test_a_coordinator_invites_and_revokes_translators_only(cast):
    coordinator = browser_of(cast.coordinator)
    assertContains(coordinator.post(f"{TEAM}invite/", {**OFFER, "role": "owner"}), "valid choice")
    made, _ = invite(cast.owner, role="coordinator")
    assert coordinator.post(f"{TEAM}invitations/{made.pk}/revoke/").status_code == 404


@pytest.mark.parametrize(
    "offer",
    [
        {"role": "owner", "places": 2},
        {"places": 0},
        {"days": 91},
        {"email": "awa@example.org"},
        {"qualifications": [{"language": "nqo_Nkoo"}, {"language": "nqo-nkoo"}]},
    ],
)
def test_a_refused_invitation_is_not_stored(cast, offer):
    with pytest.raises(RefusalError):
        invite(cast.owner, **offer)
    assert not Invitation.objects.exists()


def test_an_email_carries_the_link_in_the_chosen_language(
    cast, sends_email, mailoutbox, monkeypatch
):
    monkeypatch.setattr(mail, "_", lambda text: f"{mail.translation.get_language()}: {text}")
    cast.owner.organization.name = "Nko &\nfriends"
    cast.owner.organization.save()
    typed = {**OFFER, "email": "Awa@example.org", "email_language": "fr"}
    link = secret_on(browser_of(cast.owner).post(f"{TEAM}invite/", typed))
    [email] = mailoutbox
    assert (email.to, email.subject) == (
        ["awa@example.org"],
        "fr: Invitation to join Nko & friends",
    )
    assert link in email.body
    assert "Nko & friends" in email.body
    assertContains(Client().get(link), 'value="awa@example.org"')


def test_an_email_that_fails_leaves_no_invitation(cast, sends_email, monkeypatch):
    def refuse(*arguments):
        raise SMTPException

    monkeypatch.setattr(mail, "send_mail", refuse)
    with pytest.raises(RefusalError, match="could not be sent"):
        invite(cast.owner, email="awa@example.org")
    assert not Invitation.objects.exists()


def test_an_organization_sends_only_so_many_emails_a_day(cast, sends_email, monkeypatch, clock):
    monkeypatch.setattr(mail, "MAX_A_DAY", 1)
    invite(cast.owner, email="awa@example.org")
    with pytest.raises(RefusalError, match="emails a day"):
        invite(cast.owner, email="binta@example.org")
    clock.advance(hours=25)
    invite(cast.owner, email="binta@example.org")
