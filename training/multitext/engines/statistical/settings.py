from typing import Annotated

from msgspec import Meta

from multitext.engines.interface import Settings


class WordSettings(Settings, frozen=True):
    remove_repeats: bool = True
    """Write a word once where the output has it twice in a row."""


class PhraseSettings(WordSettings, frozen=True):
    longest_phrase: Annotated[int, Meta(ge=1, le=8)] = 4
    """In source words. A translation may be two longer."""
    translations: Annotated[int, Meta(ge=1, le=100)] = 15
    """How many of a phrase's translations are kept."""
    order: Annotated[int, Meta(ge=2, le=6)] = 3
    """Of the language model."""
    beam: Annotated[int, Meta(ge=1, le=1000)] = 30
    distortion_limit: Annotated[int, Meta(ge=0, le=20)] = 5
    """How many words the decoder may pass over. With 0 it keeps the source's order."""
    transliterate: bool = True
    """Learn from the training data's names how to spell unknown ones in the target's script."""
    tuning_rounds: Annotated[int, Meta(ge=0, le=100)] = 5
    tuning_sentences: Annotated[int, Meta(ge=1)] = 1200
