import pytest

from multitext.corpus.phrases.suggestions import Entry
from multitext.datasets.actions import delete_dataset, import_dataset
from multitext.jobs import actions as jobs
from multitext.jobs.queries import waiting
from multitext.lexicon import actions
from multitext.lexicon.actions import store_lexicon
from multitext.lexicon.learning import learn_everything
from multitext.lexicon.material import sources_read, texts_in
from multitext.lexicon.models import Lexicon, Phrase
from multitext.lexicon.planning import enqueue_what_is_due
from multitext.lexicon.queries import completions_of, translations_for
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.workflows.actions.projects import create_project
from tests.campaign import TARGET, Campaign, table

SOURCE = "eng_Latn"
BOTH_JOBS = [f"Learn the words of {TARGET}", f"Learn translations from {SOURCE} to {TARGET}"]


def import_pairs(slug, count):
    pairs = table(eng_Latn=["water"] * count, nqo_Nkoo=["ߖߌ"] * count)
    return import_dataset(OPERATOR, slug, pairs)


def offered(word):
    return [each.translations for each in translations_for(SOURCE, TARGET, [word])[0]]


def due():
    enqueue_what_is_due()
    return list(waiting().order_by("pk").values_list("name", flat=True))


def test_entries_come_once_in_the_texts_order_and_spelling(in_scope, django_assert_num_queries):
    phrases = {"water": ["ߖߌ", "ߖߌ߫"], "cold water": ["ߖߌ ߛߎߡߊ"], "tree": ["ߦߙߌ"]}
    store_lexicon(SOURCE, TARGET, phrases, material=1)
    with django_assert_num_queries(1):
        found = translations_for(SOURCE, TARGET, ["Cold  WATER, tree, water", "cold, sand", ""])
    water, cold_water, tree = phrases.values()
    first = [Entry("Cold  WATER", cold_water), Entry("WATER", water), Entry("tree", tree)]
    assert found == [first, [], []]
    assert translations_for("fra_Latn", TARGET, ["water"]) == [[]]


def test_what_one_organization_learns_no_other_sees(campaign, cast, api_as):
    import_pairs("pairs", 3)
    learn_everything()
    assert offered("water") == [["ߖߌ"]]
    ours = api_as(cast.translator).get(f"/api/v1/orgs/nko/completions/{TARGET}/")
    assert ours.json() == {"words": ["ߖߌ"]}
    with scope(cast.outsider.organization_id):
        assert offered("water") == completions_of(TARGET) == []


def test_only_finished_work_is_learned_from(in_scope):
    campaign = Campaign(segments=3)
    campaign.team(awa=0, binta=1, cheick=2, demba=3)
    for username in ("awa", "binta", "cheick"):
        assert due() == []
        for lease in campaign.leases(username):
            campaign.send(username, "submit", lease, "ߞߎߡߊߛߋ߲")
    assert due() == BOTH_JOBS
    learn_everything()
    assert (offered("sentence"), completions_of(TARGET)) == ([["ߞߎߡߊߛߋ߲"]], ["ߞߎߡߊߛߋ߲"])


def test_a_finished_text_is_learned_as_last_amended(in_scope, clock):
    campaign = Campaign(grace_seconds=60)
    campaign.team(awa=0, binta=1, cheick=2, demba=3)
    for username in ("awa", "binta", "cheick", "demba"):
        clock.advance(minutes=2)
        lease = campaign.submit(by=username, text=username)
    campaign.send("demba", "amend", lease, "ߞߎߡߊߛߋ߲")
    assert list(texts_in(TARGET)) == ["ߞߎߡߊߛߋ߲"]


def test_text_without_a_translation_gives_completions_even_before_any_project(in_scope):
    qualify(OPERATOR, add_member(OPERATOR, "awa"), TARGET)
    import_dataset(OPERATOR, "stories", table(nqo_Nkoo=["ߦߙߌ ߖߌ", "ߖߌ"]))
    assert due() == BOTH_JOBS[:1]
    learn_everything()
    assert completions_of(TARGET) == ["ߖߌ", "ߦߙߌ"]


def test_a_malformed_language_is_refused(cast, api_as):
    assert api_as(cast.translator).get("/api/v1/orgs/nko/completions/%00/").status_code == 400


def test_learning_is_due_again_once_the_pairs_have_grown_by_over_a_tenth(campaign):
    import_pairs("first", 20)
    learn_everything()
    import_pairs("second", 2)
    assert due() == []
    import_pairs("third", 1)
    assert due() == due() == BOTH_JOBS


def test_a_deleted_dataset_is_forgotten(campaign):
    dataset = import_pairs("pairs", 3)
    learn_everything()
    delete_dataset(OPERATOR, dataset)
    assert due() == BOTH_JOBS
    learn_everything()
    assert offered("water") == completions_of(TARGET) == []


def test_a_dataset_that_is_replaced_by_one_as_long_is_forgotten(campaign):
    faulty = import_pairs("faulty", 2)
    learn_everything()
    delete_dataset(OPERATOR, faulty)
    import_pairs("mended", 2)
    assert due() == BOTH_JOBS


def test_a_failed_job_is_tried_again_only_after_a_pause(campaign, clock):
    import_pairs("pairs", 2)
    enqueue_what_is_due()
    while job := jobs.claim_next():
        jobs.fail(job, "No memory.")
    assert due() == []
    clock.advance(hours=7)
    assert due() == BOTH_JOBS


def test_only_the_languages_that_members_are_shown_are_learned(campaign):
    codes = ["bam_Latn", "fuv_Latn", "hau_Latn", "fra_Latn", "wol_Latn", TARGET]
    dataset = import_dataset(OPERATOR, "many", table(**{code: ["text"] for code in codes}))
    create_project(OPERATOR, "many", dataset, TARGET)
    campaign.join("awa", sources=["wol_Latn", "rus_Cyrl"])
    assert sources_read(TARGET) == [SOURCE, "wol_Latn"]
    campaign.join("binta")
    assert sources_read(TARGET) == ["bam_Latn", SOURCE, "fra_Latn", "fuv_Latn", "wol_Latn"]


def test_the_old_lexicon_answers_until_the_new_one_is_whole(in_scope, clock, monkeypatch):
    monkeypatch.setattr(actions, "PHRASES_PER_TRANSACTION", 1)
    store_lexicon(SOURCE, TARGET, {"water": ["old"]}, material=1)
    with pytest.raises(TypeError):
        store_lexicon(SOURCE, TARGET, {"water": ["half"], "tree": None}, material=2)
    assert offered("water") == [["old"]]
    clock.advance(hours=2)
    store_lexicon(SOURCE, TARGET, {"water": ["new"]}, material=2)
    assert offered("water") == [["new"]]
    assert Lexicon.objects.count() == Phrase.objects.count() == 1
