"""The edits that sacreBLEU's TER counts, found sooner.

The search for shifts is sacreBLEU's own. Its edit distance, which it computes in Python within a
beam, comes from RapidFuzz wherever the two must agree.
"""

from collections import Counter

from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import lib_ter

# The letters of sacreBLEU's traces, which have one for each step of a shortest path.
KEEP, REPLACE, DELETE, INSERT = " ", "s", "d", "i"
LETTERS = {"replace": REPLACE, "delete": DELETE, "insert": INSERT}
WITHIN_BEAM = lib_ter._BEAM_WIDTH - 2
"""So many insertions and so many deletions cannot lead a path out of it."""


def count_edits(hypothesis: list[str], reference: list[str]) -> int:
    """Insertions, deletions and substitutions of words, and shifts of runs of them."""
    if not reference:
        return len(hypothesis)
    in_beam = lib_ter.BeamEditDistance(reference)
    shared = (Counter(hypothesis) & Counter(reference)).total()
    in_any_order = max(len(hypothesis), len(reference)) - shared

    def measure(words: list[str]) -> tuple[int, str]:
        # Of a shift that it only tries, the search reads the distance alone.
        trace = (_trace if words is hypothesis else _any_edits)(words, reference)
        if max(trace.count(INSERT), trace.count(DELETE)) > WITHIN_BEAM:
            return in_beam(words)
        return len(trace) - trace.count(KEEP), trace

    shifts = tried = 0
    # A shift is an edit too, so it must be able to save two.
    while (distance := measure(hypothesis)[0]) > in_any_order + 1:
        gain, shifted, tried = lib_ter._shift(hypothesis, reference, measure, tried)
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            break
        hypothesis, shifts = shifted, shifts + 1
    return shifts + distance


def _any_edits(words: list[str], reference: list[str]) -> str:
    return "".join(LETTERS[edit[0]] for edit in Levenshtein.editops(words, reference).as_list())


def _trace(words: list[str], reference: list[str]) -> str:
    """With ties broken as sacreBLEU breaks them."""
    trace, i, j = "", len(words), len(reference)
    distance = Levenshtein.distance(words, reference)
    while i and j:
        if words[i - 1] == reference[j - 1]:
            step = KEEP
        elif Levenshtein.distance(words[: i - 1], reference[: j - 1]) < distance:
            step = REPLACE
        elif Levenshtein.distance(words[: i - 1], reference[:j]) < distance:
            step = DELETE
        else:
            step = INSERT
        trace = step + trace
        i, j, distance = i - (step != INSERT), j - (step != DELETE), distance - (step != KEEP)
    return DELETE * i + INSERT * j + trace
