import socket

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.test import Client

from multitext.accounts import identities
from multitext.accounts.actions import describe_user, set_password
from multitext.accounts.models import User
from multitext.organizations.actions.invitations import invite
from multitext.organizations.actions.passwords import reset_password
from multitext.organizations.queries import places_of
from multitext.organizations.scopes import scope
from tests.hosting import PASSWORD, is_signed_in, sign_in, signing_in_with
from tests.oidc import CLIENT_ID, Provider

AWA = {"sub": "7", "preferred_username": "awa", "email": "awa@example.org", "email_verified": True}


@pytest.fixture(scope="module")
def running():
    registry.register(OpenIDConnectProvider)
    with Provider() as found, signing_in_with(**found.environment, MULTITEXT_TWO_FACTOR="optional"):
        yield found


@pytest.fixture
def provider(running, db, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    running.person, running.audience = AWA, CLIENT_ID
    return running


@pytest.fixture
def connected(provider, cast):
    user = cast.translator.user
    set_password(user, PASSWORD)
    SocialAccount.objects.create(user=user, provider=provider.issuer, uid=AWA["sub"])
    return user


def visit(provider, client, **form):
    leaving = client.post("/accounts/oidc/", form)
    return client.get(provider.authorize(leaving.context["address"]), follow=True)


def opens(provider, user):
    visit(provider, client := Client())
    return is_signed_in(client, user)


def invitation_by(member):
    with scope(member.organization_id):
        return invite(member)[1].removeprefix("http://127.0.0.1:8000")


@pytest.mark.parametrize("verified", [True, False])
def test_a_stranger_gets_no_account_and_an_address_opens_none(provider, cast, client, verified):
    describe_user(cast.owner.user, name="", email=AWA["email"])
    provider.person = {**AWA, "preferred_username": "owner", "email_verified": verified}
    users = User.objects.count()
    assert "Accounts are by invitation" in visit(provider, client).text
    assert visit(provider, client, process="join", next="/join/made-up/").status_code == 404
    assert "_auth_user_id" not in client.session
    assert (User.objects.count(), SocialAccount.objects.count()) == (users, 0)


def test_an_invitation_makes_an_account_that_needs_no_password(provider, cast, client):
    link = invitation_by(cast.owner)
    assert "Continue with" in client.get(link).text
    form = visit(provider, client, process="join", next=link).context["form"]
    assert (list(form.fields), form["username"].value()) == (["username", "name", "email"], "awa")
    assert "taken" in client.post(link, {"username": "OWNER"}).text
    client.post(link, {"username": "awa"})
    awa = User.objects.get(username="awa")
    assert is_signed_in(client, awa)
    assert opens(provider, awa)
    assert client.get("/accounts/2fa/totp/activate/").status_code == 200
    client.post(invitation_by(cast.outsider))
    assert len(places_of(awa)) == 2


def test_a_newcomers_proof_does_not_wait_on_a_shared_phone(provider, cast, client, monkeypatch):
    link = invitation_by(cast.owner)
    visit(provider, client, process="join", next=link)
    monkeypatch.setattr(identities, "PROOF_SECONDS", 0)
    assert "password" in client.get(link).context["form"].fields


def test_a_member_connects_with_their_password_and_disconnects(provider, cast, client):
    user = cast.translator.user
    set_password(user, PASSWORD)
    sign_in(client, "translator")
    visit(provider, client, process="connect")
    assert not opens(provider, user)
    page = client.post("/accounts/reauthenticate/", {"password": PASSWORD}, follow=True)
    assert "Disconnect" in page.text
    assert opens(provider, user)
    client.post("/accounts/connections/", {"account": SocialAccount.objects.get().pk})
    assert not opens(provider, user)


@pytest.mark.parametrize("stays", [True, False])
def test_a_sign_in_ends_with_the_browser_unless_it_is_to_stay(provider, connected, client, stays):
    visit(provider, client, **({"remember": "on"} if stays else {}))
    assert is_signed_in(client, connected)
    assert client.session.get_expire_at_browser_close() != stays


@pytest.mark.parametrize("how", ["change", "reset", "joining", "operator"])
def test_a_new_password_ends_a_connection(provider, connected, cast, client, how):
    client.force_login(connected)
    new = dict.fromkeys(["password", "password_again", "password1", "password2"], "wind in grass")
    new |= {"oldpassword": PASSWORD, "old_password": PASSWORD}
    with scope(cast.owner.organization_id):
        {
            "change": lambda: client.post("/accounts/password/change/", new),
            "reset": lambda: reset_password(cast.owner, cast.translator),
            "joining": lambda: client.post(invitation_by(cast.outsider), new),
            "operator": lambda: set_password(connected, new["password"]),
        }[how]()
    assert not opens(provider, connected)


@pytest.mark.parametrize("obstacle", ["code", "inactive", "issuer", "audience"])
def test_the_provider_passes_no_other_guard(provider, connected, obstacle):
    {
        "code": lambda: TOTP.activate(connected, generate_totp_secret()),
        "inactive": lambda: User.objects.update(is_active=False),
        "issuer": lambda: SocialAccount.objects.update(provider="https://former.example.org"),
        "audience": lambda: setattr(provider, "audience", "another site"),
    }[obstacle]()
    assert not opens(provider, connected)


def test_an_answer_works_only_in_the_browser_that_asked(provider, connected, client):
    answer = provider.authorize(Client().post("/accounts/oidc/").context["address"])
    assert "not completed" in client.get(answer).text
    assert not is_signed_in(client, connected)


def test_a_provider_that_is_down_gets_a_plain_page(provider, client, settings, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        monkeypatch.setitem(settings.OIDC_APP["settings"], "server_url", address)
        assert "not completed" in client.post("/accounts/oidc/").text
