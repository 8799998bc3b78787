from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.datasets.actions import import_dataset
from multitext.datasets.metadata import attach_metadata
from multitext.errors import RefusalError
from multitext.formats import metadata
from multitext.glossary.actions.terms import propose_term
from multitext.lexicon.actions import store_lexicon
from multitext.organizations.permissions import OPERATOR
from tests.campaign import TARGET, Campaign, table

ORG = "/api/v1/orgs/nko/"


@pytest.fixture
def campaign(in_scope):
    return Campaign(segments=5, guidelines="Write numbers in Nko digits.")


@pytest.fixture
def ask(campaign, api_as):
    """The help that a member gets for all of their leases, by segment."""

    def ask(member):
        leases = {each.assignment.pk: each.segment_key for each in campaign.leases(str(member))}
        answer = api_as(member).post(f"{ORG}help/", {"assignments": list(leases)}, "json").json()
        assert answer["guidelines"] == {"seed": "Write numbers in Nko digits."}
        return {leases[int(pk)]: help for pk, help in answer["help"].items()}

    return ask


def attach(campaign, text):
    attach_metadata(OPERATOR, campaign.dataset, metadata.read(BytesIO(text.encode()), "facts.tsv"))


def test_context_is_the_neighbours_in_the_same_document(campaign, ask):
    awa = campaign.join("awa")
    attach(campaign, "Title\tURL\n" + "Rain\thttps://example.org/\n" * 3 + "Sun\tjavascript:x\n\n")
    campaign.submit("awa", "ߊ")
    found = ask(awa)
    assert found["2"]["context"] == {
        "title": "Rain",
        "link": "https://example.org/",
        "before": [{"segment": "1", "text": "Sentence 1.", "translation": "ߊ"}],
        "after": [{"segment": "3", "text": "Sentence 3.", "translation": ""}],
    }
    assert found["4"]["context"] == {"title": "Sun", "link": "", "before": [], "after": []}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("url\na\n", "1 line below its header, but the dataset seed has 5"),
        ("url\turl\n", "name each column once"),
        ("", "name each column once"),
        ("url\na\tb\n", "Line 2 of facts.tsv"),
        ("title,url\n", "Save it as tab-separated text"),
        ("title;url\n", "Save it as tab-separated text"),
        ('title\nRain\n"Sun\nMoon\n', "line 3 of facts.tsv starts with a quote"),
    ],
)
def test_metadata_that_does_not_fit_is_refused(campaign, text, cause):
    with pytest.raises(RefusalError, match=cause):
        attach(campaign, text)


def test_metadata_may_be_quoted_as_a_spreadsheet_saves_it():
    saved = b'"Title"\n"The ""Sun""\nrises"\n\n5" disks\n'
    assert metadata.read(BytesIO(saved), "facts.tsv") == [
        {"Title": 'The "Sun" rises'},
        {},
        {"Title": '5" disks'},
    ]


def test_help_brings_the_memory_the_lexicon_and_the_glossary(campaign, ask):
    import_dataset(OPERATOR, "old", table(eng_Latn=["Sentence 1!"], nqo_Nkoo=["ߞߎߡߊߘߋ߲ ߁"]))
    store_lexicon("eng_Latn", TARGET, {"sentence": ["ߞߎߡߊߘߋ߲"]}, material=1)
    languages = {"source_language": "eng_Latn", "target_language": TARGET}
    propose_term(OPERATOR, **languages, source="sentences", target="ߞߎߡߊ")
    found = ask(campaign.join("awa"))["1"]
    assert [each["target"] for each in found["matches"]] == ["ߞߎߡߊߘߋ߲ ߁"]
    assert found["translations"] == [
        {"language": "eng_Latn", "source": "Sentence", "translations": ["ߞߎߡߊߘߋ߲"]}
    ]
    assert [(each["found"], each["target"]) for each in found["terms"]] == [("Sentence", "ߞߎߡߊ")]


def test_a_reviewer_sees_the_earlier_versions_and_comments(campaign, ask):
    *_, cheick = campaign.team(awa=0, binta=1, cheick=2)
    campaign.send("awa", "comment", campaign.submit("awa", "one"), "Is this a proverb?")
    campaign.submit("binta", "two")
    found = ask(cheick)["1"]
    assert found["versions"] == [{"round": 0, "text": "one"}, {"round": 1, "text": "two"}]
    assert [(c["author"], c["text"]) for c in found["comments"]] == [("awa", "Is this a proverb?")]


def test_help_is_only_for_ones_own_leases_and_takes_no_more_queries_for_more(campaign, api_as):
    awa, binta = map(api_as, campaign.team(awa=0, binta=0))
    ids = [each.assignment.pk for each in campaign.leases("awa")]
    assert binta.post(f"{ORG}help/", {"assignments": ids}, "json").json()["help"] == {}

    def queries_for(ids):
        with CaptureQueriesContext(connection) as queries:
            assert len(awa.post(f"{ORG}help/", {"assignments": ids}, "json").data["help"]) == len(
                ids
            )
        return len(queries)

    queries_for(ids)  # loads the memory
    assert queries_for(ids[:1]) == queries_for(ids)


def test_an_author_sees_what_became_of_their_work(campaign, api_as):
    awa, _ = campaign.team(awa=0, binta=1)
    first = campaign.submit("awa", "one")
    campaign.submit("binta", "better")
    campaign.send("awa", "amend", first, "too late")
    campaign.send("awa", "amend", campaign.submit("awa", "two"), "2")
    recent = api_as(awa).get(f"{ORG}recent/").json()
    assert [
        (s["segment"], s["text"], s["amendable"], s["later"]) for s in recent["submissions"]
    ] == [
        ("2", "2", True, []),
        ("1", "one", False, [{"round": 1, "text": "better"}]),
    ]
    assert [(each["segment"], each["text"]) for each in recent["kept"]] == [("1", "too late")]
