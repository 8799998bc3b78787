from django.utils import translation

from tests.preparation import RAW, store


def test_a_note_left_in_english_for_an_nko_reader_is_stored_as_plain_text(use):
    store("raw", **RAW)
    with translation.override("nqo"):
        run = use("clean", "raw")
    assert run.notes.get(reason="duplicate").detail == "same as row 2"
