"""Look a sentence's words and phrases up in a lexicon."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from multitext.corpus.phrases.sentences import Sentence

LONGEST_SOURCE = 3


@dataclass(frozen=True)
class Entry:
    source: str
    """As it stands in the text."""
    translations: list[str]
    """Best first."""


def keys_of(sentence: Sentence) -> Iterator[str]:
    """Every key under which a lexicon could hold something for the sentence."""
    return (sentence.key(*span) for span in sentence.phrases(LONGEST_SOURCE))


def suggest(sentence: Sentence, lexicon: Mapping[str, list[str]]) -> list[Entry]:
    """The known words and phrases, each once, in the text's order."""
    entries: dict[str, Entry] = {}
    for span in sentence.phrases(LONGEST_SOURCE):
        key = sentence.key(*span)
        if translations := lexicon.get(key):
            entries.setdefault(key, Entry(sentence.as_written(*span), translations))
    return list(entries.values())
