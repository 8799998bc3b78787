"""The survey itself needs the real corpora, and takes minutes."""

from benchmarks.survey.commands import read_examples


def test_every_command_has_an_example_to_be_timed_by():
    assert read_examples()
