import json

import pytest

from multitext.glossary.actions import terms as actions
from multitext.glossary.queries import terms_for
from multitext.organizations.models import Event
from tests.campaign import TARGET
from tests.glossary import FRENCH, PAIR, dictionary, term

pytestmark = pytest.mark.usefixtures("in_scope")

GLOSSARY = "/api/v1/orgs/nko/glossary/"


@pytest.fixture
def translator(cast, api_as):
    return api_as(cast.translator)


@pytest.fixture
def coordinator(cast, api_as):
    return api_as(cast.coordinator)


def propose(client, source="eau", **more):
    return client.post(GLOSSARY, {**PAIR, "source": source, "target": "ߖߌ", **more}, format="json")


def change(client, number, **changes):
    return client.patch(f"{GLOSSARY}{number}/", changes, format="json")


def matched(text):
    return [each.source for each in terms_for(FRENCH, TARGET, [text])[0]]


def listed(client, **query):
    return [each["source"] for each in client.get(GLOSSARY, query).json()["results"]]


def test_a_proposal_is_matched_only_while_it_is_approved(translator, coordinator):
    proposal = propose(translator).json()
    assert (proposal["status"], proposal["proposed_by"]) == ("proposed", "translator")
    assert matched("eau") == []
    change(coordinator, proposal["id"], status="approved")
    assert matched("eau") == ["eau"]
    change(coordinator, proposal["id"], status="rejected")
    assert matched("eau") == []


def test_a_translator_cannot_approve_by_proposing(translator):
    assert propose(translator, status="approved").status_code == 400


def test_a_repeat_gives_the_first_proposal_and_undoes_no_rejection(translator, coordinator):
    first = propose(translator)
    change(coordinator, first.json()["id"], status="rejected")
    again = propose(translator, " eau\n", source_language="FRA_latn", note="Please.")
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json() == {**first.json(), "status": "rejected"}


def test_a_coordinator_who_proposes_the_same_approves_it_and_keeps_its_note(
    translator, coordinator
):
    propose(translator, note="To drink.")
    answer = propose(coordinator, note="").json()
    assert (answer["status"], answer["note"]) == ("approved", "To drink.")


def test_pending_proposals_are_bounded(translator, coordinator, monkeypatch):
    monkeypatch.setattr(actions, "MAX_PENDING", 1)
    first = propose(translator).json()
    assert "Ask a coordinator" in propose(translator, "feu").json()["detail"]
    assert propose(translator).status_code == 200
    change(coordinator, first["id"], status="approved")
    assert propose(translator, "feu").status_code == 201


@pytest.mark.parametrize(
    "fault",
    [
        {"source": "…"},
        {"target": "\u200c"},
        {"target": "x" * 201},
        {"source_language": "French"},
        {"target_language": FRENCH},
        {"discouraged": ["ߖߌ"]},
        {"discouraged": ["x" * 201]},
    ],
)
def test_a_fault_is_named_by_its_field(coordinator, fault):
    answer = propose(coordinator, **fault)
    assert (answer.status_code, list(answer.json())) == (400, list(fault))


def test_an_edit_changes_what_is_matched_and_cannot_make_a_duplicate(coordinator):
    number = propose(coordinator).json()["id"]
    propose(coordinator, "pluie")
    change(coordinator, number, source="rivière")
    assert matched("L'eau des rivières") == ["rivière"]
    assert "already has" in change(coordinator, number, source="pluie").text
    coordinator.delete(f"{GLOSSARY}{number}/")
    assert matched("rivière") == []


def test_a_translator_sees_no_proposal_but_their_own(cast, campaign, translator, coordinator):
    term("mien", by=cast.translator)
    other = term("autre", by=campaign.join("awa"))
    term("commun")
    assert listed(translator) == ["mien", "commun"]
    assert translator.get(f"{GLOSSARY}{other.pk}/").status_code == 404
    assert listed(coordinator, status="proposed") == ["mien", "autre"]


def test_a_search_finds_the_start_of_a_word_on_either_side(translator):
    dictionary("École normale", "bateau", "maire", targets=["ߊ", "ߋ", "ߛߏߕߌ߮"])
    assert listed(translator, q="ecol") == listed(translator, q="NORM") == ["École normale"]
    assert listed(translator, q="ߛߏ߬ߕߌ") == ["maire"]
    assert listed(translator, q="eau") == listed(translator, q="%") == []


def test_an_export_holds_what_is_approved(cast, coordinator):
    term("eau", "ߖߌ", note="To drink.", discouraged=["ߊ", "ߋ"])
    term("feu", by=cast.translator)
    export = coordinator.get(f"{GLOSSARY}export/", {**PAIR, "format": "jsonl"}).getvalue()
    [row] = map(json.loads, export.splitlines())
    assert row["texts"] == {FRENCH: "eau", TARGET: "ߖߌ"}
    assert row["metadata"] == {"note": "To drink.", "discouraged": "ߊ; ߋ"}


def test_the_audit_log_has_what_coordinators_do_to_terms(translator, coordinator):
    change(coordinator, propose(translator).json()["id"], status="approved")
    coordinator.delete(f"{GLOSSARY}{propose(coordinator, 'feu').json()['id']}/")
    events = Event.objects.filter(action__startswith="term.").order_by("pk")
    assert list(map(str, events)) == [
        "Changed the term eau",
        "Added the term feu",
        "Deleted the term feu",
    ]


def test_the_audit_log_says_added_only_of_a_new_term(translator, coordinator):
    propose(translator)
    propose(coordinator)
    propose(coordinator, note="To drink.")
    events = Event.objects.filter(action__startswith="term.").order_by("pk")
    assert list(map(str, events)) == ["Changed the term eau"] * 2
