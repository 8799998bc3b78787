import pytest

from multitext.text.words import fold, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ߛߊ߲ߖߌ ߣߊ߬ߘߊ߫ ߸ ߓߌ߬.", ["ߛߊ߲ߖߌ", "ߣߊ߬ߘߊ߫", "ߓߌ߬"]),
        ("L’eau, 2 fois", ["L", "eau", "2", "fois"]),
        ("ⴰⴽⵯ می\u200cروم", ["ⴰⴽⵯ", "می\u200cروم"]),
        ("下雨a", ["下", "雨", "a"]),
    ],
)
def test_a_word_keeps_its_marks_and_joiners(text, expected):
    assert words(text) == expected


def test_tone_marks_go_only_on_request_and_vowel_signs_never():
    assert fold("E\u0301TÉ ߓߌ߬") == "été ߓߌ߬"
    assert fold("Été ߓߌ߬ कि", keep_marks=False) == "ete ߓߌ कि"
