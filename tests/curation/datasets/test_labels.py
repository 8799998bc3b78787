"""Evaluation sets, and relabelled languages."""

import pytest

from multitext.datasets.actions import change_dataset, import_dataset
from multitext.datasets.relabelling import relabel_language
from multitext.errors import RefusalError
from multitext.lexicon.actions import store_lexicon, store_vocabulary
from multitext.lexicon.planning import enqueue_what_is_due
from multitext.lexicon.queries import completions_of, translations_for
from multitext.memory.queries import concordance, look_up
from multitext.organizations.models import Qualification
from multitext.organizations.permissions import OPERATOR
from tests.campaign import TARGET, table
from tests.jobs import run_waiting_jobs

pytestmark = pytest.mark.usefixtures("in_scope")

TZM, ZGH, WATER = "tzm_Tfng", "zgh_Tfng", "ⴰⵎⴰⵏ"


@pytest.fixture
def dataset():
    dataset = import_dataset(OPERATOR, "flores", table(tzm_Tfng=[WATER], nqo_Nkoo=["ߖߌ"]))
    store_lexicon(TZM, TARGET, {WATER: ["ߖߌ"]}, material=1)
    store_vocabulary(TARGET, ["ߖߌ"], material=1)
    return dataset


def remembers(source, own=None):
    return bool(look_up(source, TARGET, [WATER], 1, own)[0])


def has_learned(source):
    enqueue_what_is_due()
    run_waiting_jobs()
    return bool(translations_for(source, TARGET, [WATER])[0])


def test_an_evaluation_set_helps_with_no_other_dataset(dataset):
    assert remembers(TZM)
    assert has_learned(TZM)
    change_dataset(OPERATOR, dataset, is_evaluation=True)
    assert not remembers(TZM)
    assert not concordance(TZM, TARGET, WATER, keep_marks=True, limit=1)
    assert not has_learned(TZM)
    assert completions_of(TARGET) == []
    assert remembers(TZM, own=dataset.pk)


def test_the_memory_and_the_lexicon_follow_a_new_label(dataset):
    assert remembers(TZM)
    relabel_language(OPERATOR, dataset, TZM, ZGH)
    assert (remembers(TZM), remembers(ZGH), has_learned(TZM)) == (False, True, False)


def test_members_read_the_new_code_and_the_old_one_while_a_dataset_has_it(dataset, campaign):
    other = import_dataset(OPERATOR, "other", table(tzm_Tfng=[WATER]))
    campaign.join("awa", sources=[TZM, "eng_Latn"])
    relabel_language(OPERATOR, dataset, TZM, ZGH)
    assert Qualification.objects.get().sources == [TZM, ZGH, "eng_Latn"]
    relabel_language(OPERATOR, other, TZM, ZGH)
    assert Qualification.objects.get().sources == [ZGH, "eng_Latn"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(TZM, ZGH, "has no"), ("eng_Latn", "eng_Latn", "already"), ("eng_Latn", TARGET, "writes")],
)
def test_a_label_that_does_not_fit_is_refused(old, new, cause, campaign):
    with pytest.raises(RefusalError, match=cause):
        relabel_language(OPERATOR, campaign.dataset, old, new)
