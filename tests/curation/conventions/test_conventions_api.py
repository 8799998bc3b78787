import json

import pytest

from multitext.checks.engine import check
from multitext.conventions.models import Orthography
from multitext.organizations.scopes import all_organizations

URL = "/api/v1/orgs/nko/conventions/nqo_Nkoo/"


def fixes(client, text, url=URL):
    return [each.fix for each in check(text, client.get(url).json()["rules"])]


def stored():
    with all_organizations():
        return [each.edits for each in Orthography.objects.all()]


def test_a_member_gets_the_default_rules_and_a_named_palette(cast, api_as):
    translator = api_as(cast.translator)
    assert fixes(translator, "ߊ \u060c") == ["\u07f8"]
    assert {"character": "\u07f8", "name": "Nko comma"} in translator.get(URL).json()["palette"]


def test_edits_hold_in_their_organization_until_they_are_deleted(cast, api_as):
    coordinator, translator = api_as(cast.coordinator), api_as(cast.translator)
    assert coordinator.put(URL, {"space_before": "߸"}, format="json").status_code == 200
    assert fixes(translator, "ߊ߸") == [" ߸"]
    assert fixes(api_as(cast.outsider), "ߊ߸", URL.replace("/nko/", "/other/")) == []
    assert coordinator.delete(URL).status_code == 204
    assert fixes(translator, "ߊ߸") == []
    events = coordinator.get("/api/v1/orgs/nko/audit/").json()["results"]
    assert [each["action"] for each in events[-2:]] == ["conventions.change", "conventions.reset"]


def test_only_departures_from_the_defaults_are_stored(cast, api_as):
    coordinator = api_as(cast.coordinator)
    shown = coordinator.get(URL).json()["conventions"]
    coordinator.put(URL, shown | {"off": ["length"]}, format="json")
    assert stored() == [{"off": ["length"]}]


def test_a_sign_of_regular_expressions_stands_for_itself(cast, api_as):
    coordinator = api_as(cast.coordinator)
    coordinator.put(URL, {"look_alikes": {".": "\\1", "^": ""}}, format="json")
    assert fixes(coordinator, "ߊ. ߓ^") == ["\\1", ""]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("off", ["spelling"]),
        ("scripts", ["Latn}|.*"]),
        ("scripts", ["Hans"]),
        ("look_alikes", {"ab": "c"}),
        ("look_alikes", {"a": "b", "b": "a"}),
        ("look_alikes", {"\0": "a"}),
        ("look_alikes", {"\ud800": "a"}),
        ("look_alikes", {chr(0x4E00 + each): "a" for each in range(201)}),
        ("space_before", "a"),
        ("space_before", "."),
        ("shortest_percent", 101),
        ("longest_percent", 99),
        ("palette", ["a"] * 201),
        ("palette", ["a\n"]),
        ("pattern", ".*"),
    ],
)
def test_a_bad_value_is_refused_by_its_name(cast, api_as, name, value):
    body = json.dumps({name: value})
    response = api_as(cast.coordinator).put(URL, body, content_type="application/json")
    assert (response.status_code, list(response.json()), stored()) == (400, [name], [])
