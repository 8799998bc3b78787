import json
from threading import Semaphore

import pytest

from multitext.datasets.actions import import_dataset
from multitext.memory import indexes
from multitext.memory.queries import matches_for
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from tests.campaign import table

PAIR = {"source": "The river is wide.", "target": "La rivière est large.", "origin": "rivers"}


@pytest.fixture
def search(organization, cast, api_as):
    with scope(organization.pk):
        columns = table(eng_Latn=[PAIR["source"]], fra_Latn=[PAIR["target"]])
        import_dataset(OPERATOR, "rivers", columns)
    client, languages = api_as(cast.translator), {"source": "eng_Latn", "target": "fra_Latn"}
    return lambda path, **query: client.get(f"/api/v1/orgs/nko/{path}/", languages | query)


def test_a_translator_gets_matches(search):
    answer = search("memory", q="The river is wild.", source="ENG-latn")
    assert answer.json() == {"matches": [{**PAIR, "score": 94}]}


def test_a_translator_searches_with_or_without_marks(search):
    assert search("concordance", q="riviere").json() == {"hits": []}
    assert search("concordance", q="riviere", ignore_marks="true").json() == {
        "hits": [{**PAIR, "side": "target", "start": 3, "end": 10}]
    }


@pytest.mark.parametrize("path", ["memory", "concordance"])
@pytest.mark.parametrize(
    ("name", "value"),
    [("q", ""), ("q", "x" * 5001), ("source", "en"), ("limit", 0), ("limit", 101)],
)
def test_a_refusal_names_the_field(search, path, name, value):
    answer = search(path, **{"q": "river", name: value})
    assert (answer.status_code, list(answer.json())) == (400, [name])


def test_while_too_many_indexes_are_built_a_search_must_retry_and_help_goes_without(
    search, organization, monkeypatch
):
    monkeypatch.setattr(indexes, "BUILDERS", Semaphore(0))
    monkeypatch.setattr(indexes, "PATIENCE", 0)
    answer = search("memory", q=PAIR["source"])
    assert (answer.status_code, answer["Retry-After"]) == (429, "5")
    with scope(organization.pk):
        assert matches_for("eng_Latn", "fra_Latn", [PAIR["source"]]) == [[]]


def test_a_running_server_finds_what_the_command_has_just_imported(product):
    product.run("org", "create", "nko")
    token = product.member("nko", "awa")
    product.serve()

    def targets():
        path = "/api/v1/orgs/nko/memory/?source=eng_Latn&target=fra_Latn&q=Rivers"
        return [match["target"] for match in json.loads(product.request(path, token)[1])["matches"]]

    assert targets() == []
    (product.folder / "eng_Latn").write_text("River\n")
    (product.folder / "fra_Latn").write_text("Fleuve\n")
    product.run("dataset", "import", "nko/rivers", "eng_Latn", "fra_Latn")
    assert targets() == ["Fleuve"]
