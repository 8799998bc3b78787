"""Share sentences out among the machine's cores. Each process holds the translator."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from multitext.engines.statistical.translator import Translator

T = TypeVar("T")
R = TypeVar("R")

MOST_PROCESSES = 8
ITEMS_PER_TASK = 16
WORTH_A_PROCESS = 50

_held: list[Translator] = []


def map_with(
    translator: Translator, work: Callable[[Translator, T], R], items: Iterable[T]
) -> list[R]:
    tasks = list(items)
    cores = int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)  # as PyTorch does
    processes = min(cores, MOST_PROCESSES, len(tasks) // WORTH_A_PROCESS)
    if processes < 2:
        return [work(translator, each) for each in tasks]
    with ProcessPoolExecutor(processes, initializer=_hold, initargs=(translator,)) as pool:
        return list(pool.map(partial(_work, work), tasks, chunksize=ITEMS_PER_TASK))


def _hold(translator: Translator) -> None:
    _held.append(translator)


def _work(work: Callable[[Translator, T], R], item: T) -> R:
    return work(_held[0], item)
