import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from multitext.glossary.models import Term
from multitext.web.views.shortcuts import PAGE_SIZE
from tests.campaign import TARGET
from tests.glossary import PAIR, dictionary, term

pytestmark = pytest.mark.usefixtures("in_scope")

GLOSSARY = "/orgs/nko/glossary/"


def sources(page):
    return [each.source for each in page.context["page"]]


def test_a_translator_proposes_and_a_coordinator_approves(client, cast, campaign):
    client.force_login(campaign.join("awa", sources=["eng_Latn"]).user)
    initial = client.get(f"{GLOSSARY}new/").context["form"].initial
    assert initial == {"source_language": "eng_Latn", "target_language": TARGET}
    values = {**initial, "source": "<b>water", "target": "ߖߌ"}
    page = client.post(f"{GLOSSARY}new/", values, follow=True)
    assertContains(page, '<bdi lang="en-Latn" dir="ltr">&lt;b&gt;water</bdi>')
    assertContains(page, '<bdi lang="nqo-Nkoo" dir="rtl">ߖߌ</bdi>')
    assertNotContains(page, "Approve")

    proposal = f"{GLOSSARY}{Term.objects.get().pk}/"
    for address in (proposal, f"{proposal}decide/", f"{proposal}delete/"):
        assert client.post(address, {**values, "status": "approved"}).status_code == 404
    client.force_login(cast.coordinator.user)
    client.post(f"{proposal}decide/", {"status": "approved"})
    assert Term.objects.get().required


def test_a_refusal_keeps_what_was_typed(client, cast):
    dictionary("eau")
    client.force_login(cast.translator.user)
    page = client.post(f"{GLOSSARY}new/", {**PAIR, "source": "?", "target": "ߖߌ"})
    assertContains(page, "Give at least one word.")
    assertContains(page, 'value="ߖߌ"')


def test_a_coordinator_edits_a_proposal_into_the_glossary_and_deletes_it(client, cast):
    address = f"{GLOSSARY}{term('eau', by=cast.translator).pk}/"
    client.force_login(cast.coordinator.user)
    client.post(address, {"source": "eau", "target": "ߖߌ", "discouraged": "ߊ\r\nߋ"})
    edited = Term.objects.get()
    assert (edited.target, edited.discouraged, edited.required) == ("ߖߌ", ["ߊ", "ߋ"], True)
    client.post(f"{address}delete/")
    assert not Term.objects.exists()


def test_proposals_come_first_and_a_search_puts_whole_words_first(client, cast):
    dictionary("partir", "part du lion", "part")
    term("zèbre")
    term("zone", by=cast.translator)
    client.force_login(cast.coordinator.user)
    assert sources(client.get(GLOSSARY))[:3] == ["zone", "zèbre", "part du lion"]
    assert sources(client.get(GLOSSARY, {"q": "Part"})) == ["part", "part du lion", "partir"]


def test_pages_keep_the_search_and_take_constant_queries(client, cast):
    def visit(**query):
        with CaptureQueriesContext(connection) as queries:
            return client.get(GLOSSARY, query), len(queries)

    client.force_login(cast.coordinator.user)
    term("mot", by=cast.translator)
    _, few = visit(q="mot")
    dictionary(*(f"mot{number}" for number in range(PAGE_SIZE)))
    page, many = visit(q="mot")
    assert many == few
    assertContains(page, 'href="?q=mot&amp;page=2"')
    assert len(sources(visit(q="mot", page=2)[0])) == 1
    assert visit(q="\0", page="x")[0].status_code == 200
