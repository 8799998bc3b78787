import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from multitext.accounts.actions import appoint_operator, create_user, set_password
from multitext.accounts.links import password_link
from multitext.accounts.models import User
from multitext.accounts.queries import setup_key

pytestmark = pytest.mark.django_db

PASSWORD = "a long walk to the river"
FIRST = {"username": "first", "password": PASSWORD, "password_again": PASSWORD}


@pytest.fixture
def setup_url():
    return reverse("web:setup", kwargs={"key": setup_key()})


@pytest.fixture
def awa():
    user = create_user("awa", email="awa@example.org")
    set_password(user, PASSWORD)
    return user


def test_the_setup_link_creates_one_operator_and_signs_them_in(client, setup_url):
    assertContains(client.post(setup_url, FIRST, follow=True), "Start a campaign")
    assert client.post(setup_url, {**FIRST, "username": "second"}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]


@pytest.mark.parametrize("key", ["0" * 32, "ߒߞߏ"])
def test_a_wrong_setup_key_is_not_found(client, key):
    assert client.post(f"/setup/{key}/", FIRST).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"password_again": "another"}, "The two passwords differ."),
        ({"password": "short", "password_again": "short"}, "This password is too short."),
        ({"username": "two words"}, "A username starts with"),
        ({"username": "AWA"}, "This username is taken."),
        ({"email": "awa@example.org"}, "Another account has the address"),
    ],
)
def test_a_refused_setup_says_why_and_stores_nothing(client, setup_url, awa, change, message):
    assertContains(client.post(setup_url, {**FIRST, **change}), message)
    assert list(User.objects.all()) == [awa]


def test_sign_in_points_to_the_terminal_only_on_an_empty_site(client):
    page = client.get("/accounts/login/")
    assertContains(page, "printed in its terminal")
    assertNotContains(page, setup_key())
    appoint_operator("first")
    assertNotContains(client.get("/accounts/login/"), "printed in its terminal")


@pytest.mark.parametrize("login", ["awa", "awa@example.org"])
def test_a_user_signs_in_by_username_or_email_and_out_again(client, awa, login):
    assertRedirects(client.post("/accounts/login/", {"login": login, "password": PASSWORD}), "/")
    client.post("/accounts/logout/")
    assertRedirects(client.get("/"), "/accounts/login/?next=/")


def test_sign_up_is_closed(client):
    page = client.post("/accounts/signup/", {"username": "new", "password1": PASSWORD})
    assertContains(page, "Ask your coordinator for an account")
    assert not User.objects.exists()


def test_a_password_link_names_its_user_and_works_once(client):
    user = create_user("binta")
    link = password_link(user)
    form = client.get(link, follow=True)
    assertContains(form, '<strong dir="auto">binta</strong>')
    client.post(form.request["PATH_INFO"], {"password1": PASSWORD, "password2": PASSWORD})

    user.refresh_from_db()
    assert user.check_password(PASSWORD)
    assertContains(Client().get(link, follow=True), "has been used or has expired")


def test_a_user_changes_their_password(client, awa):
    client.force_login(awa)
    new = "two boats on the water"
    typed = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    assertContains(client.post("/accounts/password/change/", typed, follow=True), "changed")
    awa.refresh_from_db()
    assert awa.check_password(new)


@pytest.mark.parametrize("path", ["/accounts/password/reset/", "/accounts/password/reset/done/"])
def test_a_site_without_email_does_not_pretend_to_send_any(client, settings, path):
    settings.EMAIL_URL = ""
    page = client.get(path)
    assertContains(page, "This site sends no email")
    assertNotContains(page, "<form")


def test_a_site_with_email_sends_a_password_link(client, settings, awa, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    assertContains(client.get("/accounts/password/reset/"), "Send the link")
    page = client.post("/accounts/password/reset/", {"email": awa.email}, follow=True)
    assertContains(page, "a link is on its way")
    assert "/accounts/password/reset/key/" in mailoutbox[0].body


def test_too_many_attempts_get_a_page_that_says_to_wait(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"reset_password": "1/m/key"}
    for _ in range(2):
        page = client.post("/accounts/password/reset/", {"email": "limited@example.org"})
    assertContains(page, "Wait a few minutes", status_code=429)
