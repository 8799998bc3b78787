from base64 import b64encode
from urllib.parse import quote, urlsplit

import pytest
from rest_framework.test import APIClient

from multitext.organizations.actions.members import add_member
from multitext.organizations.api.pagination import Pagination
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope

NKO = "/api/v1/orgs/nko/"


def column(response, name):
    return [row[name] for row in response.json()["results"]]


def add(client, username, **fields):
    return client.post(f"{NKO}members/", {"username": username, **fields}, format="json")


def test_a_session_lists_every_membership_and_a_token_only_its_own(cast, api_as, client):
    with scope(cast.outsider.organization_id):
        elsewhere = add_member(OPERATOR, "owner")
    client.force_login(elsewhere.user)
    assert column(client.get("/api/v1/orgs/"), "role") == ["owner", "translator"]
    by_token = column(api_as(cast.owner).get("/api/v1/orgs/"), "organization")
    assert [organization["slug"] for organization in by_token] == ["nko"]


def test_a_session_needs_its_csrf_token_to_write(cast):
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(cast.owner.user)
    assert browser.get(NKO).status_code == 200
    assert browser.patch(NKO, {"name": "Forged"}, format="json").status_code == 403


def test_an_owner_changes_the_time_zone_but_not_the_slug(cast, api_as):
    owner = api_as(cast.owner)
    assert owner.patch(NKO, {"time_zone": "Africa/Bamako"}, format="json").status_code == 200
    assert owner.patch(NKO, {"time_zone": "Bamako"}, format="json").status_code == 400
    assert owner.patch(NKO, {"slug": "other"}, format="json").status_code == 400
    shown = owner.get(NKO).json()
    assert (shown["slug"], shown["time_zone"]) == ("nko", "Africa/Bamako")


def test_a_new_member_chooses_a_password_at_a_link_that_is_shown_once(cast, api_as, client):
    coordinator = api_as(cast.coordinator)
    link = add(coordinator, "awa").json()["password_link"]
    form = client.get(urlsplit(link).path)["Location"]
    client.post(form, {"password1": "a long river", "password2": "a long river"})
    assert client.get(f"{NKO}me/").json()["username"] == "awa"
    for later in (
        coordinator.get(f"{NKO}members/"),
        coordinator.get(f"{NKO}members/awa/"),
        coordinator.patch(f"{NKO}members/awa/", {}, format="json"),
        add(coordinator, "awa"),
    ):
        assert "password" not in later.text


def test_an_account_that_exists_cannot_be_added(cast, api_as):
    response = add(api_as(cast.owner), "OUTSIDER")
    assert response.status_code == 400
    assert response.json() == {"detail": "The username OUTSIDER is taken. Choose another."}


@pytest.mark.parametrize("username", ["me", "awa.json", "awa+1@example.org", "ߊߥߊ߫"])
def test_any_username_has_its_own_address(username, cast, api_as):
    owner = api_as(cast.owner)
    assert add(owner, username).status_code == 201
    assert owner.get(f"{NKO}members/{quote(username)}/").json()["username"] == username
    assert owner.get(f"{NKO}me/").json()["username"] == "owner"


def test_a_translator_sees_only_themselves(cast, api_as):
    translator = api_as(cast.translator)
    assert column(translator.get(f"{NKO}members/"), "username") == ["translator"]
    hidden, missing = (translator.get(f"{NKO}members/{name}/") for name in ("owner", "nobody"))
    assert (hidden.status_code, hidden.content) == (404, missing.content)


def test_a_misspelt_field_is_refused_and_nothing_is_changed(cast, api_as):
    translator = api_as(cast.translator)
    response = translator.patch(f"{NKO}me/", {"is_away": True, "awy": True}, format="json")
    assert (response.status_code, list(response.json())) == (400, ["awy"])
    assert translator.get(f"{NKO}me/").json()["is_away"] is False


def test_a_qualification_keeps_what_a_put_leaves_out(cast, api_as):
    url = f"{NKO}members/translator/qualifications/nqo-nkoo/"
    coordinator, translator = api_as(cast.coordinator), api_as(cast.translator)
    coordinator.put(url, {"verifier_level": 2}, format="json")
    translator.put(url, {"sources": ["FRA_latn"]}, format="json")
    assert translator.get(f"{NKO}me/").json()["qualifications"] == [
        {"language": "nqo_Nkoo", "translates": True, "verifier_level": 2, "sources": ["fra_Latn"]}
    ]
    assert [coordinator.delete(url).status_code for _ in range(2)] == [204, 404]


def test_a_token_shows_its_secret_once_and_works_until_it_is_revoked(cast, api_as):
    translator = api_as(cast.translator)
    made = translator.post(f"{NKO}tokens/", {"name": "script"}, format="json").json()
    script = APIClient(headers={"Authorization": f"Token {made['secret']}"})
    listed = script.get(f"{NKO}tokens/")
    assert "script" in column(listed, "name")
    assert made["secret"] not in listed.text
    translator.delete(f"{NKO}tokens/{made['id']}/")
    assert script.get(f"{NKO}me/").status_code == 401
    assert "script" not in column(translator.get(f"{NKO}tokens/"), "name")


def test_a_member_lists_exactly_the_tokens_that_they_may_revoke(cast, api_as):
    owner, coordinator, translator = map(api_as, (cast.owner, cast.coordinator, cast.translator))
    tokens = f"{NKO}tokens/"
    assert column(translator.get(tokens), "username") == ["translator"]
    assert column(coordinator.get(tokens), "username") == ["coordinator", "translator"]
    assert column(owner.get(tokens), "username") == ["owner", "coordinator", "translator"]
    owners_token = column(owner.get(tokens), "id")[0]
    assert coordinator.delete(f"{tokens}{owners_token}/").status_code == 404


def test_a_page_is_no_longer_than_the_maximum(cast, api_as, monkeypatch):
    monkeypatch.setattr(Pagination, "max_page_size", 2)
    owner = api_as(cast.owner)
    first = owner.get(f"{NKO}members/?page_size=999")
    second = owner.get(first.json()["next"])
    assert column(first, "username") == ["owner", "coordinator"]
    assert (column(second, "username"), second.json()["next"]) == (["translator"], None)


@pytest.mark.parametrize(("position", "status"), [("x", 400), ("%00", 400), ("9" * 30, 200)])
def test_a_made_up_cursor_is_answered(position, status, cast, api_as):
    cursor = b64encode(f"p={position}".encode()).decode()
    assert api_as(cast.owner).get(f"{NKO}members/", {"cursor": cursor}).status_code == status


def test_an_error_can_quote_half_a_surrogate_pair(cast, api_as):
    body = r'{"role": "\ud800"}'
    response = api_as(cast.owner).patch(f"{NKO}me/", body, content_type="application/json")
    assert response.json() == {"role": ['"\ud800" is not a valid choice.']}
