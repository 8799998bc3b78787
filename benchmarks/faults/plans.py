"""The sizes of a run, and its faults in their order."""

from typing import NamedTuple

from benchmarks.faults import clocks, harms
from benchmarks.faults.errands import EXPORT, IMPORT, TRAINING
from benchmarks.faults.harms import BACKGROUND, SYNCS, Fault, filling, killing


class Plan(NamedTuple):
    faults: list[Fault]
    embedded: bool
    members: int
    is_quick: bool = False
    segments: int = 6_193
    lines: int = 6_000
    """Of each import."""
    interval: float = 2
    """The seconds between a member's submissions."""
    hold: float = 6
    """The seconds that a fault lasts."""


FULL = {
    "embedded": Plan(
        [
            Fault("Embedded: disk full", filling("home"), SYNCS, [IMPORT, EXPORT]),
            Fault("Embedded: killed", killing("web-1"), SYNCS, [TRAINING]),
        ],
        embedded=True,
        members=10,
    ),
    "hosted": Plan(
        [
            Fault("Web process killed", killing("web-1"), SYNCS, [EXPORT]),
            Fault("Worker killed", killing("worker"), BACKGROUND, [IMPORT, TRAINING]),
            Fault("Beat killed", killing("beat"), BACKGROUND),
            Fault("Two beats, from here on", harms.two_beats),
            Fault("Redis killed", killing("redis"), BACKGROUND, [EXPORT]),
            Fault("PostgreSQL killed", killing("postgresql"), SYNCS, [TRAINING, EXPORT]),
            Fault("PostgreSQL's disk full", filling("postgresql"), SYNCS, [IMPORT]),
            Fault("The files' disk full", filling("home"), errands=[EXPORT, IMPORT]),
            Fault("Backup, restored into SQLite", harms.backup, lasts=False),
            Fault("Clocks 10 days ahead and behind", clocks.wrong_clocks, lasts=False),
        ],
        embedded=False,
        members=20,
    ),
}
QUICK = Plan(
    [
        Fault("Web process killed", killing("web-1"), SYNCS),
        Fault("Redis killed", killing("redis"), BACKGROUND),
        Fault("Worker killed", killing("worker"), BACKGROUND, [EXPORT]),
        Fault("PostgreSQL killed", killing("postgresql"), SYNCS),
    ],
    embedded=False,
    members=5,
    is_quick=True,
    segments=900,
    interval=0.5,
    hold=0.5,
)
