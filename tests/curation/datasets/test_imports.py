import pytest

from multitext.datasets import actions, queries
from multitext.datasets.models import Column, Dataset, Segment, Text
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.organizations.permissions import OPERATOR
from tests.campaign import sentences, table

pytestmark = pytest.mark.usefixtures("in_scope")


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(queries, "TEXTS_PER_PAGE", 4)


def exported(dataset):
    return [list(row.texts) for row in queries.table_of(dataset).rows]


def stored():
    return [model.objects.count() for model in (Dataset, Column, Segment, Text)]


def failing(source, error):
    def rows():
        yield from source.rows
        raise error

    return Table(source.columns, rows())


def test_texts_come_back_verbatim_and_in_order():
    texts = [" e\u0301 ", "", "\\N\t\\", "ﬁ", "'; --", "ߊ"]
    dataset = actions.import_dataset(OPERATOR, "a", table(eng_Latn=texts, fra_Latn=texts[::-1]))
    assert exported(dataset) == [list(pair) for pair in zip(texts, texts[::-1], strict=True)]


def test_a_dataset_is_hidden_until_its_import_has_finished():
    shown = []
    source = table(eng_Latn=sentences(9))
    actions.import_dataset(
        OPERATOR, "a", source, progress=lambda _: shown.extend(queries.datasets())
    )
    assert shown == []
    assert queries.dataset_named("a").segment_count == 9


@pytest.mark.parametrize("error", [RefusalError("bad byte"), KeyboardInterrupt()])
def test_an_import_that_fails_late_leaves_nothing(error):
    with pytest.raises(type(error)):
        actions.import_dataset(OPERATOR, "a", failing(table(eng_Latn=sentences(9)), error))
    assert stored() == [0, 0, 0, 0]


def test_files_without_text_are_refused():
    with pytest.raises(RefusalError, match="empty"):
        actions.import_dataset(OPERATOR, "a", table(eng_Latn=["", ""]))
    assert stored() == [0, 0, 0, 0]


def test_a_language_can_be_added_later():
    dataset = actions.import_dataset(OPERATOR, "a", table(eng_Latn=sentences(6)))
    actions.add_languages(OPERATOR, dataset, table(fra_Latn=[*"abcde", ""]))
    assert exported(dataset)[4:] == [["Sentence 5.", "e"], ["Sentence 6.", ""]]


@pytest.mark.parametrize(
    ("added", "message"),
    [
        (table(fra_Latn=sentences(5)), "fra_Latn has 5 lines but the dataset a has 6"),
        (table(fra_Latn=sentences(9)), "fra_Latn has 9 lines but the dataset a has 6"),
        (table(eng_Latn=sentences(6)), "already has eng_Latn"),
    ],
)
def test_a_language_that_does_not_fit_changes_nothing(added, message):
    dataset = actions.import_dataset(OPERATOR, "a", table(eng_Latn=sentences(6)))
    with pytest.raises(RefusalError, match=message):
        actions.add_languages(OPERATOR, dataset, added)
    assert stored() == [1, 1, 6, 6]


def test_of_two_imports_under_one_name_the_first_to_finish_stays():
    def overtake(count):
        actions.import_dataset(OPERATOR, "a", table(fra_Latn=["un"]))

    with pytest.raises(RefusalError, match="finished first"):
        actions.import_dataset(OPERATOR, "a", table(eng_Latn=["one"]), progress=overtake)
    assert exported(queries.dataset_named("a")) == [["un"]]


def test_what_a_killed_import_left_is_erased_a_day_later(clock):
    actions.import_dataset(OPERATOR, "whole", table(eng_Latn=["one"], fra_Latn=["un"]))
    actions.import_dataset(OPERATOR, "killed", table(eng_Latn=sentences(9)))
    Dataset.objects.filter(slug="killed").update(is_visible=False)
    Column.objects.filter(language="fra_Latn").update(is_visible=False)
    actions.discard_abandoned_imports()
    assert stored() == [2, 3, 10, 11]
    clock.advance(hours=25)
    actions.discard_abandoned_imports()
    assert stored() == [1, 1, 1, 1]
