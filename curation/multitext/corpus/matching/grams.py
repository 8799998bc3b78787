"""Texts as rows of a sparse matrix, with a column for each run of characters.

Runs are hashed, so two may share a column. That adds candidates for comparison, and loses none.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array, vstack

from multitext.corpus.counting import code_points, lengths_of

Numbers = NDArray[Any]

BITS = 22
BLOCK_SIZE = 500
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def runs(texts: Sequence[str], size: int, step: int = 1) -> csr_array:
    """The run of `size` characters that starts at every `step`th character of each text."""
    return vstack([_runs(texts[block], size, step) for block in blocks(0, len(texts))], "csr")


def _runs(texts: Sequence[str], size: int, step: int) -> csr_array:
    lengths = lengths_of(texts)
    counts = -(-lengths // step)
    padded = lengths + size
    starts = np.repeat(padded.cumsum() - padded, counts) + step * places(counts)
    points = code_points(("\0" * size).join([*texts, ""]))
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(size):
        hashes = (hashes + points[offset:][starts]) * MULTIPLIER
    return _matrix((hashes >> np.uint64(64 - BITS)), counts)


def frequencies(matrix: csr_array) -> Numbers:
    return np.bincount(matrix.indices, minlength=2**BITS)


def ranked(matrix: csr_array, scores: Numbers) -> csr_array:
    """The matrix with the entries of each row in the rising order of their scores."""
    order = np.argsort((rows_of(matrix) << 32) + scores, kind="stable")
    return csr_array((matrix.data[order], matrix.indices[order], matrix.indptr), matrix.shape)


def first(matrix: csr_array, counts: Numbers | int) -> csr_array:
    """The first entries of each row."""
    sizes = np.diff(matrix.indptr)
    counts = np.minimum(sizes, counts)
    return _matrix(matrix.indices[places(sizes) < np.repeat(counts, sizes)], counts)


def rows_of(matrix: csr_array) -> Numbers:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def places(counts: Numbers) -> Numbers:
    """0, 1, 0, 1, 2 for the counts 2 and 3."""
    return np.asarray(np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts))


def blocks(start: int, stop: int, size: int = BLOCK_SIZE) -> Iterator[slice]:
    return (slice(at, min(at + size, stop)) for at in range(start, stop, size))


def distances(
    left: Sequence[str], rows: Numbers, right: Sequence[str], columns: Numbers, limits: Numbers
) -> Numbers:
    """The edit distance of each pair, exact as far as the highest limit."""
    found: Numbers = cpdist(
        [left[row] for row in rows.tolist()],
        [right[column] for column in columns.tolist()],
        scorer=Levenshtein.distance,
        score_cutoff=int(limits.max(initial=0)),
        dtype=np.int64,
    )
    return found


def _matrix(columns: Numbers, counts: Numbers) -> csr_array:
    ends = np.concatenate([[0], counts.cumsum()]).astype(np.int32)
    ones = np.ones(len(columns), np.int32)
    return csr_array((ones, columns.astype(np.int32), ends), (len(counts), 2**BITS))
