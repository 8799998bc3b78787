"""How often Python looks for cycles of garbage, in each phase of a process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def tune_for_a_command() -> None:
    gc.set_threshold(50_000)  # start-up and imports make many objects, and hardly a cycle


def tune_for_serving() -> None:
    gc.freeze()  # what start-up has loaded stays, so no request should pay for scanning it
    gc.set_threshold(20_000)  # more than a sync allocates, so that most need no collection


@contextmanager
def collecting_often() -> Iterator[None]:
    """For migrations, which leave tens of megabytes in cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(700)  # Python's own
    try:
        yield
    finally:
        gc.collect()
        gc.set_threshold(*usual)
