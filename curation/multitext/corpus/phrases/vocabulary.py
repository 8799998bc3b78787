"""Which words a language uses most, and how they are written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from multitext.corpus.phrases.sentences import Sentence

LONGEST_WORD = 50
FUNCTION_WORD_SHARE = 0.05
WORDS_PER_FUNCTION_WORD = 100
"""In a small or repetitive corpus, most words reach the share."""


class Spellings:
    """The way in which each word or phrase is most often written."""

    def __init__(self) -> None:
        self._votes: defaultdict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))

    def note(self, sentence: Sentence, start: int, stop: int) -> None:
        written = " ".join(sentence.as_written(start, stop).split())
        # A capital at the start of a sentence says nothing about the word.
        self._votes[sentence.key(start, stop)][written] += start > 0

    def __getitem__(self, key: str) -> str:
        return max(self._votes[key], key=self._votes[key].__getitem__)


def function_words(sentences: Sequence[Sentence]) -> dict[str, int]:
    """Words such as `the` and `of`, told in any language by the number of sentences with each."""
    counts = Counter(word for sentence in sentences for word in dict.fromkeys(sentence.words))
    commonest = counts.most_common(len(counts) // WORDS_PER_FUNCTION_WORD)
    return {word: n for word, n in commonest if n >= FUNCTION_WORD_SHARE * len(sentences)}


def is_number(word: str) -> bool:
    return any(map(str.isdigit, word))


def frequent_words(sentences: Iterable[Sentence], limit: int) -> list[str]:
    """The words that are worth completing, most frequent first."""
    counts: Counter[str] = Counter()
    spellings = Spellings()
    for sentence in sentences:
        for position, word in enumerate(sentence.words):
            if 1 < len(word) <= LONGEST_WORD and not is_number(word):
                counts[word] += 1
                spellings.note(sentence, position, position + 1)
    return [spellings[word] for word, _ in counts.most_common(limit)]
