from contextlib import ExitStack

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client

from multitext.accounts.actions import appoint_operator, reset_second_factor, set_password
from multitext.accounts.invariants import authenticators_can_be_read
from multitext.accounts.links import password_link
from multitext.errors import RefusalError
from multitext.workspace.key import COOKIE
from tests.hosting import PASSWORD, app_code, is_signed_in, sign_in, signing_in_with

ASK, ACTIVATE = "/accounts/2fa/authenticate/", "/accounts/2fa/totp/activate/"
SECRET = generate_totp_secret()


@pytest.fixture
def rule():
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(signing_in_with(MULTITEXT_TWO_FACTOR=name))


@pytest.fixture
def user(cast):
    set_password(cast.translator.user, PASSWORD)
    return cast.translator.user


@pytest.fixture
def guarded(user, rule):
    rule("optional")
    TOTP.activate(user, SECRET)
    return user


def path_of(response):
    return response.request["PATH_INFO"]


def test_a_site_without_it_has_no_such_pages_and_asks_no_code(user, client):
    TOTP.activate(user, SECRET)
    sign_in(client, "translator")
    assert is_signed_in(client, user)
    assert client.get("/accounts/2fa/").status_code == 404


@pytest.mark.parametrize("zero", ["0", "\u0660", "\u07c0"])
def test_a_code_may_be_typed_in_any_digits_and_with_a_space(guarded, client, zero):
    sign_in(client, "translator")
    typed = "".join(chr(ord(zero) + int(digit)) for digit in app_code(SECRET))
    client.post(ASK, {"code": f"{typed[:3]} {typed[3:]}"})
    assert is_signed_in(client, guarded)


def test_a_password_alone_opens_neither_the_account_nor_its_workspace(guarded, client):
    assert path_of(sign_in(client, "translator")) == ASK
    client.post(ASK, {"code": "000000"})
    assert not is_signed_in(client, guarded)
    assert COOKIE not in client.cookies
    client.post(ASK, {"code": app_code(SECRET)})
    assert is_signed_in(client, guarded)
    assert client.cookies[COOKIE].value
    assert client.session.get_expire_at_browser_close()


def test_a_code_works_once_and_guessing_is_stopped(guarded):
    def tries(*codes):
        client = Client()
        sign_in(client, "translator")
        for code in codes:
            client.post(ASK, {"code": code})
        return is_signed_in(client, guarded)

    code, recovery = app_code(SECRET), RecoveryCodes.activate(guarded).get_unused_codes()[0]
    assert [tries(each) for each in (code, code, recovery, recovery)] == [True, False] * 2
    assert not tries(*["000000"] * 10, app_code(SECRET, 2))


@pytest.mark.parametrize("earlier", ["translator", "owner"])
def test_a_phone_that_is_still_signed_in_asks_for_the_code_too(guarded, cast, client, earlier):
    client.force_login(getattr(cast, earlier).user)
    assert path_of(sign_in(client, "translator")) == ASK
    assert COOKIE not in client.cookies or not client.cookies[COOKIE].value
    client.post(ASK, {"code": app_code(SECRET)})
    assert is_signed_in(client, guarded)


def test_a_password_link_does_not_pass_it(guarded, client):
    page = path_of(client.get(password_link(guarded), follow=True))
    chosen = dict.fromkeys(["password1", "password2"], "wind in the grass")
    assert client.post(page, chosen).url == ASK
    assert not is_signed_in(client, guarded)


@pytest.mark.django_db(transaction=True)  # allauth tells of a new app on commit
def test_those_who_must_have_an_app_get_no_further_until_they_do(user, rule, client, api_as, cast):
    rule("everyone")
    assert path_of(sign_in(client, "translator")) == "/accounts/reauthenticate/"
    assert client.get("/api/v1/orgs/").status_code == 401
    assert api_as(cast.translator).post("/api/v1/orgs/nko/sync/").status_code == 200
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get(ACTIVATE).context["form"].secret
    codes = client.post(ACTIVATE, {"code": app_code(secret)}, follow=True)
    assert codes.context["unused_codes"][0] in codes.text
    assert client.get("/api/v1/orgs/").status_code == 200
    assert client.post("/accounts/2fa/totp/deactivate/").context["form"].errors
    for page in ("", "recovery-codes/generate/", "recovery-codes/download/"):
        assert client.get(f"/accounts/2fa/{page}").status_code == 200


def test_the_admin_asks_a_code_of_a_session_from_before_the_rule(user, cast, rule, client):
    rule("operators")
    client.force_login(cast.owner.user)
    assert client.get("/api/v1/orgs/").status_code == 200
    TOTP.activate(user, SECRET)
    client.force_login(appoint_operator("translator"))
    asked = client.get("/admin/").url
    assert asked.startswith("/accounts/2fa/reauthenticate/")
    assert path_of(client.post(asked, {"code": app_code(SECRET)}, follow=True)) == "/admin/"


def test_an_operator_resets_it(guarded, client):
    operator = Client()
    operator.force_login(appoint_operator("boss"))
    operator.post(f"/admin/accounts/user/{guarded.pk}/second-factor/")
    sign_in(client, "translator")
    assert is_signed_in(client, guarded)
    with pytest.raises(RefusalError, match="no second factor"):
        reset_second_factor(guarded)


def test_the_database_alone_gives_no_code_and_a_new_secret_key_says_so(guarded, client, settings):
    assert SECRET not in str(guarded.authenticator_set.get().data)
    assert not list(authenticators_can_be_read())
    settings.SECRET_KEY = "another key"
    sign_in(client, "translator")
    assert "cannot be checked" in client.post(ASK, {"code": app_code(SECRET)}).text
    assert not is_signed_in(client, guarded)
    assert "reset-two-factor translator" in next(authenticators_can_be_read())
