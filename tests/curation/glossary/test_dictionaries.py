import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from multitext.errors import RefusalError
from multitext.glossary import queries
from multitext.glossary.actions import dictionaries as actions
from multitext.glossary.actions.terms import change_term
from multitext.glossary.models import Dictionary, Pattern, Term
from multitext.organizations.permissions import OPERATOR
from tests.admin import Operator, url
from tests.campaign import TARGET, table
from tests.glossary import FRENCH, dictionary

pytestmark = pytest.mark.usefixtures("in_scope")

DICTIONARIES = "/api/v1/orgs/nko/dictionaries/"
WORDS = {FRENCH: ["eau", "feu"], TARGET: ["ߖߌ", "ߕߊ"]}


def uploads(**texts):
    return [SimpleUploadedFile(name, text.encode()) for name, text in texts.items()]


def stored():
    return [model.objects.count() for model in (Dictionary, Term, Pattern)]


def matched(text):
    return [each.source for each in queries.terms_for(FRENCH, TARGET, [text])[0]]


def test_an_import_adds_only_what_is_new_in_either_order(cast, api_as):
    client = api_as(cast.coordinator)
    files = uploads(fra_Latn="eau\neau \n\nfeu\n", nqo_Nkoo="ߖߌ\nߖߌ\nߊ\nߕߊ\n")
    first = client.post(DICTIONARIES, {"files": files}).json()
    assert (first["added"], first["skipped"]) == (2, 2)
    again = client.post(DICTIONARIES, {"files": uploads(nqo_Nkoo="ߕߊ", fra_Latn="feu")})
    assert again.json() == {"dictionary": None, "added": 0, "skipped": 1}
    assert client.get(DICTIONARIES).json()["results"] == [first["dictionary"]]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({FRENCH: "eau\nfeu", TARGET: "ߖߌ"}, "equally long"),
        ({FRENCH: "eau\n" + "x" * 201, TARGET: "ߖߌ\nߕߊ"}, "Line 2 is longer"),
        ({FRENCH: "eau"}, "two languages"),
        ({FRENCH: "", TARGET: ""}, "nothing to import"),
    ],
)
def test_a_faulty_import_says_why_and_stores_nothing(cast, api_as, texts, cause):
    answer = api_as(cast.coordinator).post(DICTIONARIES, {"files": uploads(**texts)})
    assert answer.status_code == 400
    assert cause in answer.text
    assert stored() == [0, 0, 0]


def test_an_import_is_hidden_while_it_runs_and_erased_if_it_stops(monkeypatch):
    def interrupt(count):
        assert Term.objects.count() == count == 1
        assert matched("eau") == list(queries.terms_seen_by(OPERATOR)) == []
        raise KeyboardInterrupt

    monkeypatch.setattr(actions, "BATCH", 1)
    with pytest.raises(KeyboardInterrupt):
        actions.import_dictionary(OPERATOR, table(**WORDS), progress=interrupt)
    assert stored() == [0, 0, 0]


def test_of_two_equal_imports_at_once_only_one_stays():
    def race(count):
        actions.import_dictionary(OPERATOR, table(**WORDS))

    with pytest.raises(RefusalError, match="imported before"):
        actions.import_dictionary(OPERATOR, table(**WORDS), progress=race)
    assert stored()[:2] == [1, 2]


def test_what_a_killed_import_left_is_erased_after_a_day(clock):
    dictionary("eau")
    Dictionary.objects.update(is_visible=False)
    dictionary("feu")
    actions.discard_abandoned_dictionaries()
    assert Term.objects.count() == 2
    clock.advance(hours=25)
    actions.discard_abandoned_dictionaries()
    assert [each.source for each in Term.objects.all()] == ["feu"]


def test_an_edited_entry_is_agreed_and_outlives_its_dictionary():
    imported = dictionary("eau", "feu").dictionary
    assert change_term(OPERATOR, Term.objects.get(source="eau"), note="To drink.").required
    actions.delete_dictionary(OPERATOR, imported)
    assert matched("eau feu") == ["eau"]


def test_an_operator_imports_edits_and_deletes_in_the_admin(organization):
    operator = Operator()
    files = uploads(fra_Latn="eau\nfeu", nqo_Nkoo="ߖߌ\nߕߊ")
    operator.submit(url(Dictionary, "add"), organization=organization.pk, uploads=files)
    operator.submit(url(Term.objects.get(source="eau")), discouraged="ߊ\r\n\r\nߋ")
    operator.submit(url(Dictionary.objects.get(), "delete"))
    assert [each.discouraged for each in Term.objects.all()] == [["ߊ", "ߋ"]]
