import pytest

from multitext.datasets.actions import import_dataset
from multitext.memory import strings
from multitext.memory.queries import Hit, concordance
from multitext.organizations.permissions import OPERATOR
from tests.campaign import TARGET, table

pytestmark = pytest.mark.usefixtures("in_scope")


def store(sources, targets):
    import_dataset(OPERATOR, "pairs", table(eng_Latn=sources, nqo_Nkoo=targets))


def search(part, keep_marks=True, limit=10):
    return concordance("eng_Latn", TARGET, part, keep_marks=keep_marks, limit=limit)


def marked(part, **options):
    return [getattr(hit, hit.side)[hit.start : hit.end] for hit in search(part, **options)]


@pytest.mark.parametrize("in_memory", [2**20, 0], ids=["in memory", "mapped"])
def test_either_side_is_searched_whatever_the_case(in_memory, monkeypatch):
    monkeypatch.setattr(strings, "MAX_IN_MEMORY", in_memory)
    store(["The River", "A road"], ["ߓߊ", "ߛߌߟߊ"])
    assert search("rIVER") == [Hit("The River", "ߓߊ", "pairs", "source", 4, 9)]
    assert search("ߟߊ") == [Hit("A road", "ߛߌߟߊ", "pairs", "target", 2, 4)]


def test_tone_marks_count_unless_they_are_ignored():
    store(["one", "two"], ["ߒ߬ ߞߊ߬ߟߊ߲߫", "ߞߊߟߊ߲"])
    assert marked("ߞߊ߬ߟߊ߲") == ["ߞߊ߬ߟߊ߲߫"]
    assert marked("ߞߊ߫ߟߊ߲", keep_marks=False) == ["ߞߊ߬ߟߊ߲߫", "ߞߊߟߊ߲"]
    assert marked("߫", keep_marks=False) == []


@pytest.mark.parametrize(
    ("text", "part", "found"),
    [
        ("İİ 😀 river", "RIVER", "river"),
        ("e\u0301te\u0301 cafe\u0301 noir", "café", "cafe\u0301"),
        ("แม่น้ำกว้างมาก", "กว้าง", "กว้าง"),
        ("这条河很宽。", "河", "河"),
        ("100% (a.*)", "% (a.*", "% (a.*"),
    ],
)
@pytest.mark.parametrize("keep_marks", [True, False])
def test_offsets_lead_to_the_letters_as_they_are_stored(text, part, found, keep_marks):
    store([text], ["ߒ"])
    assert marked(part, keep_marks=keep_marks) == [found]


def test_nothing_is_found_across_two_texts():
    store(["ab", "ef"], ["cd", "gh"])
    assert search("bc") == search("de") == []


def test_a_pair_is_one_hit_and_hits_are_limited():
    store([f"Niger, Niger {n}" for n in range(5)], ["Niger"] * 5)
    assert [hit.source[-1] for hit in search("niger", limit=3)] == ["0", "1", "2"]
