"""Count one language's words and characters, a batch of texts at a time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from multitext.corpus.counting import Counts, Tally, Unit, code_points
from multitext.text.scripts import LETTER, is_written_in, main_script
from multitext.text.typed import is_blank
from multitext.text.words import fold, words


class Census:
    def __init__(self, keep_case: bool) -> None:
        self._form = str if keep_case else fold
        self.words = Counter[str]()
        self.characters = Counter[str]()
        self.word_lengths = Counter[int]()
        self.character_lengths = Counter[int]()
        self.ratios = Counter[int]()
        """In percent."""

    def add(self, texts: Sequence[str], beside: Counts | None = None) -> Counts:
        """Return each text's letters. `beside` has those of the first language."""
        present = np.array([not is_blank(text) for text in texts])
        tally, whole = Tally(texts), " ".join(texts)
        self.word_lengths.update(tally.count(Unit.WORDS)[present].tolist())
        self.character_lengths.update(tally.count(Unit.CHARACTERS)[present].tolist())
        # Most of what stands between spaces repeats, so it is cut into words only once.
        for piece, times in Counter(whole.split()).items():
            for word in words(piece):
                self.words[self._form(word)] += times
        found = np.bincount(code_points("".join(texts)))
        self.characters.update({chr(at): int(found[at]) for at in found.nonzero()[0]})
        letters = tally.count(Unit.LETTERS)
        if beside is not None:
            both = (letters > 0) & (beside > 0)
            self.ratios.update(np.rint(100 * letters[both] / beside[both]).astype(int).tolist())
        return letters

    def scripts(self) -> list[tuple[str, int]]:
        """The letters of each script, by ISO 15924 code."""
        left, found = set(filter(LETTER.match, self.characters)), Counter[str]()
        while left:
            script = main_script("".join(left))
            own = {letter for letter in left if is_written_in(script, letter)}
            found[script if own else "Zzzz"] = sum(self.characters[each] for each in own or left)
            left -= own or left
        return found.most_common()
