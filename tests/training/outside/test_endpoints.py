"""Operators add and offer endpoints, and owners turn them on."""

import json

import pytest
from click.testing import CliRunner
from django.contrib.admin.models import LogEntry
from django.core import serializers
from django.urls import reverse

from multitext.errors import NotFoundError
from multitext.organizations.models import Event
from multitext.organizations.permissions import OPERATOR
from multitext.outside import actions
from multitext.outside.keys import unseal
from multitext.outside.models import Endpoint, Grant
from multitext.site.cli import main
from tests.admin import Operator, url
from tests.llm_server import KEY

FIELDS = {"name": "big", "protocol": "openai", "url": "https://llm.invalid/v1", "model": "big-1"}
ADD = "add big --protocol openai --url https://llm.invalid/v1 --model big-1"

pytestmark = pytest.mark.usefixtures("in_scope")


def command(line, typed=None):
    return CliRunner().invoke(main, ["endpoint", *line.split()], input=typed)


def audited():
    events = Event.objects.filter(action__startswith="outside.").order_by("pk")
    return [(each.action.removeprefix("outside."), each.actor) for each in events]


@pytest.fixture
def grant():
    return actions.offer(OPERATOR, actions.add_endpoint(OPERATOR, key=KEY, **FIELDS), 100)


def test_an_endpoints_life_on_the_command_line():
    lines = ["list", "offer nko/big --budget 5", "limit big --per-minute 7", "list nko"]
    done = [command(ADD, f"{KEY}\n"), *map(command, lines)]
    assert [each.exit_code for each in done] == [0] * 5
    assert "off until an owner" in done[2].stderr
    assert KEY not in "".join(each.output for each in done)
    assert KEY not in serializers.serialize("json", Endpoint.objects.all())
    assert (unseal(Endpoint.objects.get()), Endpoint.objects.get().per_minute) == (KEY, 7)

    command("turn nko/big on")
    command("offer nko/big --budget 9")
    shown = {"name": "big", "is_on": True, "requests": 0, "budget": 9}
    assert json.loads(command("list nko --json").stdout) == [shown]
    command("key big", "another")
    assert unseal(Endpoint.objects.get()) == "another"

    command("withdraw nko/big")
    command("offer nko/big --budget 9")
    assert not Grant.objects.get().is_on
    command("remove big")
    assert not Endpoint.objects.exists()
    assert [action for action, _ in audited()] == [
        *("offer", "turn_on", "offer", "withdraw", "offer", "withdraw")
    ]


@pytest.mark.parametrize(
    ("more", "typed", "cause"),
    [
        ("", "", "standard input"),
        ("", f"{KEY}\nmore", "no space"),
        ("", "ߞ", "ASCII"),
        (f"--url https://me:{KEY}@llm.invalid", KEY, "no user name"),
        (f"--url https://llm.invalid/?key={KEY}", KEY, "query"),
        ("--url ftp://llm.invalid", KEY, "https://"),
        ("--url https://llm.invalid:port", KEY, "https://"),
        ("--concurrency 65", KEY, "From 1 to 64"),
    ],
)
def test_a_faulty_endpoint_is_refused_without_repeating_its_key(more, typed, cause):
    done = command(f"{ADD} {more}", typed)
    assert (done.exit_code != 0, cause in done.stderr, KEY in done.output) == (True, True, False)
    assert not Endpoint.objects.exists()


@pytest.mark.parametrize(
    "line", [f"{ADD} --no-key", "limit big --per-minute 0", "offer nko/big --budget -1", "remove x"]
)
def test_a_refused_change_leaves_all_as_it_was(grant, line):
    before = serializers.serialize("json", [Endpoint.objects.get(), Grant.objects.get()])
    assert command(line).stderr.startswith("Error: ")
    assert serializers.serialize("json", [Endpoint.objects.get(), Grant.objects.get()]) == before


def test_the_admin_takes_a_key_and_never_shows_it(organization):
    operator = Operator()
    pages = [operator.submit(url(Endpoint, "add"), FIELDS, key=KEY, url="nowhere")]
    assert "starts with https://" in pages[0].text
    pages.append(operator.submit(url(Endpoint, "add"), FIELDS, key=KEY))
    endpoint = Endpoint.objects.get()
    pages += [
        operator.submit(url(endpoint, "offer"), organization=organization.pk, budget=50),
        operator.submit(url(endpoint, "key"), key=f"{KEY}2"),
        operator.submit(url(endpoint), per_minute=5, url="https://elsewhere.invalid"),
    ]
    endpoint.refresh_from_db()
    assert (unseal(endpoint), endpoint.per_minute, endpoint.url) == (f"{KEY}2", 5, FIELDS["url"])
    assert (Grant.objects.get().budget, Grant.objects.get().is_on) == (50, False)

    pages += map(operator.get, [url(Endpoint), url(endpoint), url(endpoint, "key")])
    shown = "".join(page.text for page in pages) + str(list(LogEntry.objects.values()))
    assert KEY not in shown
    assert endpoint.sealed_key not in shown
    assert operator.get(url(Endpoint), {"sealed_key__startswith": "g"}).status_code == 400
    operator.submit(url(endpoint, "delete"))
    assert not Grant.objects.exists()


def test_not_even_an_owner_adds_or_offers_an_endpoint(cast, grant):
    for attempt in (
        lambda: actions.add_endpoint(cast.owner, key=KEY, **FIELDS | {"name": "own"}),
        lambda: actions.replace_key(cast.owner, grant.endpoint, "own"),
        lambda: actions.set_limits(cast.owner, grant.endpoint, per_minute=999),
        lambda: actions.offer(cast.owner, grant.endpoint, 999),
        lambda: actions.withdraw(cast.owner, grant),
        lambda: actions.remove_endpoint(cast.owner, grant.endpoint),
    ):
        with pytest.raises(NotFoundError):
            attempt()


def test_only_an_owner_works_the_switch_on_the_page(cast, grant, client):
    page, switch = (
        reverse("web:outside", args=["nko"]),
        reverse("web:turn_endpoint", args=["nko", "big"]),
    )
    client.force_login(cast.coordinator.user)
    text = client.get(page).text
    assert ("llm.invalid" in text, switch in text) == (True, False)
    assert client.post(switch, {"on": ""}).status_code == 404

    client.force_login(cast.owner.user)
    for _ in range(2):
        assert "Stop sending text" in client.post(switch, {"on": ""}, follow=True).text
    assert "Allow sending text" in client.post(switch, follow=True).text
    assert audited()[1:] == [("turn_on", cast.owner), ("turn_off", cast.owner)]


def test_the_api_changes_the_switch_and_nothing_else(cast, grant, api_as):
    owner, address = api_as(cast.owner), "/api/v1/orgs/nko/endpoints/big/"
    assert owner.put(address, {"is_on": True, "budget": 999}, format="json").status_code == 400
    assert owner.put(address, {"is_on": True}, format="json").json() == {
        "name": "big",
        "host": "llm.invalid",
        "model": "big-1",
        "is_on": True,
        "budget": 100,
        "requests": 0,
    }
    assert api_as(cast.outsider).get("/api/v1/orgs/other/endpoints/").json()["results"] == []
