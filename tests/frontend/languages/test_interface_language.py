import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertRedirects

from multitext.accounts.actions import appoint_operator, choose_language, set_password
from multitext.errors import RefusalError
from multitext.jobs.models import Job, JobState
from multitext.organizations.actions.invitations import invite
from multitext.volunteers.actions import open_to_volunteers
from tests.campaign import TARGET
from tests.payroll import PaidCampaign
from tests.people import browser_of, sign_up

PASSWORD = "a long walk to the river"
SIGN_IN = "/accounts/login/"
SYNC = "/api/v1/orgs/nko/sync/"
NAMES = {"English", "Français", "Español", "multitext", "awa", "nko", "seed"}
KEPT_IN_LATIN = {"API", "CSV", "Ctrl", "Enter", "Excel", "JavaScript", "UTC"}
TYPED_IN_A_SHEET = {"mark", "ok", "skip", "text"}


@pytest.fixture
def awa(campaign):
    member = campaign.join("awa")
    set_password(member.user, PASSWORD)
    return member


def language_of(page):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', page.text).groups()


def pick(client, language, next=SIGN_IN):
    return client.post("/accounts/language/", {"language": language, "next": next})


def sign_in(client, password=PASSWORD):
    return client.post(SIGN_IN, {"login": "awa", "password": password}, follow=True)


def in_nko(member):
    choose_language(member.user, "nqo")
    return browser_of(member)


def english_in(text):
    return set(re.findall(r"[A-Za-zçñ]{2,}", text)) - NAMES - KEPT_IN_LATIN - TYPED_IN_A_SHEET


def english_on(page):
    markup = re.sub(r"(?s)<script.*?</script>|&\w+;", "", page.text)
    return english_in(strip_tags(markup.replace("<", " <")))


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("fr-GN,en;q=0.5", ("fr", "ltr")),
        ("es-419", ("es", "ltr")),
        ("ar-MA", ("ar", "rtl")),
        ("nqo-GN,fr;q=0.8", ("nqo", "rtl")),
        ("zgh,sat;q=0.9,fr;q=0.8", ("fr", "ltr")),
        ("de", ("en", "ltr")),
    ],
)
def test_the_browser_gives_the_first_language(client, db, accepted, expected):
    page = client.get(SIGN_IN, headers={"Accept-Language": accepted})
    assert language_of(page) == expected
    assert page["Content-Language"] == expected[0]
    assert "Accept-Language" in page["Vary"]


def test_a_language_picked_before_signing_in_follows_the_member_to_a_new_phone(client, awa):
    assertRedirects(pick(client, "nqo"), SIGN_IN)
    assert language_of(client.get(SIGN_IN)) == ("nqo", "rtl")
    sign_in(client)

    new_phone = Client(headers={"Accept-Language": "fr"})
    assert language_of(sign_in(new_phone)) == ("nqo", "rtl")


def test_on_a_shared_phone_a_member_keeps_their_own_language(client, awa):
    choose_language(awa.user, "fr")
    pick(client, "ar")
    assert language_of(sign_in(client)) == ("fr", "ltr")


def test_a_signed_in_member_changes_their_language(client, awa):
    client.force_login(awa.user)
    assertRedirects(pick(client, "es", "/accounts/preferences/"), "/accounts/preferences/")
    awa.user.refresh_from_db()
    assert awa.user.language == "es"
    assertContains(client.get("/accounts/preferences/"), "los tradujo un modelo")


@pytest.mark.parametrize("language", ["de", "", "../fr", "fr\x00"])
def test_a_language_without_a_catalog_is_refused(client, awa, language):
    client.force_login(awa.user)
    assert pick(client, language).status_code == 400
    with pytest.raises(RefusalError):
        choose_language(awa.user, language)


def test_picking_a_language_never_leads_to_another_site(client, db):
    assert pick(client, "fr", next="https://example.org/")["Location"] == "/"


def test_a_language_that_was_withdrawn_gives_way_to_the_browsers(client, awa, settings):
    choose_language(awa.user, "es")
    settings.LANGUAGES = [("en", "English"), ("fr", "French")]
    client.force_login(awa.user)
    assert language_of(client.get("/", follow=True, HTTP_ACCEPT_LANGUAGE="fr")) == ("fr", "ltr")


def test_sync_names_languages_and_reasons_in_the_members_language(client, awa):
    choose_language(awa.user, "fr")
    client.force_login(awa.user)
    stray = {"id": "a1", "type": "submit", "assignment": 999_999, "text": "x"}
    answer = client.post(SYNC, {"actions": [stray]}, content_type="application/json").json()
    assert answer["languages"]["eng_Latn"]["name"] == "anglais"
    assert answer["results"][0]["reason"] == "Cette tâche ne vous a jamais été confiée."


@pytest.mark.parametrize("by_token", [True, False], ids=["token", "session"])
def test_the_language_costs_a_sync_no_query(awa, api_as, settings, by_token):
    def queries():
        client = api_as(awa) if by_token else Client()
        if not by_token:
            client.force_login(awa.user)
        client.post(SYNC, "{}", content_type="application/json")
        with CaptureQueriesContext(connection) as captured:
            assert client.post(SYNC, "{}", content_type="application/json").status_code == 200
        return len(captured)

    with_language = queries()
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "language" not in name]
    assert with_language == queries()


@pytest.mark.parametrize(
    "path",
    [
        "/orgs/nko/workspace/",
        "/orgs/nko/reports/",
        "/orgs/nko/earnings/",
        "/orgs/nko/spreadsheet/",
        "/orgs/nko/credit/",
        "/orgs/nko/tokens/",
        "/orgs/nko/flags/",
        "/orgs/nko/glossary/",
        "/orgs/nko/glossary/new/",
        "/accounts/preferences/",
        "/accounts/password/change/",
        "/accounts/password/reset/",
        "/accounts/logout/",
        "/join/expired/",
        "/missing/",
        "/",
    ],
)
def test_a_translators_page_in_nko_holds_no_english(campaign, awa, path):
    campaign.submit(by="awa", text="ߞߏ")
    page = in_nko(awa).get(path, follow=True)
    assert page.status_code == (404 if path in ("/join/expired/", "/missing/") else 200)
    assert english_on(page) == set()


def test_a_statement_in_nko_holds_no_english(cast, in_scope, monkeypatch):
    paid = PaidCampaign(monkeypatch, segments=1)
    paid.rate("750", "GNF", per="word")
    paid.translate()
    browser = in_nko(paid.awa)
    for path in ("/orgs/nko/earnings/", "/orgs/nko/earnings/2027-01/"):
        page = browser.get(path)
        assertContains(page, "750 GNF")
        assert english_on(page) == {"GNF"}


def test_a_job_in_nko_holds_no_english(awa):
    browser = in_nko(awa)
    for outcome in ({}, {"state": JobState.DONE, "finished_at": timezone.now(), "filename": "a"}):
        job = Job.objects.create(name="seed", started_by=awa, role=awa.role, **outcome)
        page = browser.get(f"/orgs/nko/jobs/{job.pk}/")
        assertContains(page, "badge")
        assert english_on(page) == set()


def test_the_way_in_holds_no_english_in_nko(client, cast, campaign, settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    skills = [{"language": TARGET, "verifier_level": 1}]
    _, link = invite(cast.owner, qualifications=skills, email="a@example.org", email_language="nqo")
    pick(client, "nqo")
    for address in (link, open_to_volunteers(cast.owner, campaign.project).url):
        assert english_on(client.get(address)) == set()
        refused = client.post(address, {"username": "a b", "name": "ߊ" * 999})
        assertContains(refused, "errorlist")
        assert english_on(refused) == set()

    sign_up(link, "awa", email="a@example.org")
    client.post("/accounts/password/reset/", {"email": "a@example.org"})
    sent = [re.sub(r"\S*(://|testserver)\S*", "", each.subject + each.body) for each in mailoutbox]
    assert [english_in(text) for text in sent] == [set(), set()]


@pytest.mark.parametrize("new", ["", "123", "awa", "password"])
def test_what_django_and_allauth_refuse_is_said_in_nko(client, awa, new):
    pick(client, "nqo")
    refused = sign_in(client, "wrong")
    assertContains(refused, "note error")
    assert english_on(refused) == set()

    sign_in(client)
    typed = {"oldpassword": "wrong", "password1": new, "password2": "other"}
    refused = client.post("/accounts/password/change/", typed)
    assertContains(refused, "errorlist")
    assert english_on(refused) == set()


def test_the_admin_is_not_mirrored_for_a_language_that_django_lacks(client, db):
    client.force_login(appoint_operator("binta"))
    pick(client, "nqo")
    assert language_of(client.get("/admin/")) == ("en", "ltr")
    pick(client, "ar")
    assert language_of(client.get("/admin/")) == ("ar", "rtl")
