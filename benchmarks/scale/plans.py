"""The sizes of a run. Those of a site are `benchmarks.population`'s options."""

from typing import NamedTuple

MAX_RATIO = 2
MAX_P95 = 0.2
MAX_QUERIES = 25
MAX_ROWS_READ = 1_000


class Plan(NamedTuple):
    hosted: dict[str, int]
    embedded: dict[str, int]
    interval: float
    seconds: float
    imported_lines: int
    recipe: str
    is_timed: bool


FULL = Plan(
    # With the owner and the veteran, and three in each other organization, 500 members.
    hosted={"segments": 1_000_000, "touched": 100_000, "team": 201, "organizations": 100},
    embedded={"segments": 6_193, "team": 51},
    interval=5,
    seconds=40,
    imported_lines=5 * 6_193,
    recipe="cpu",
    is_timed=True,
)
QUICK = Plan(
    hosted={"segments": 6_500, "touched": 2_000, "team": 7, "organizations": 2, "grace": 0},
    embedded={"segments": 1_000, "team": 7, "grace": 0},
    interval=0.25,
    seconds=1.5,
    imported_lines=200,
    recipe="dictionary",
    is_timed=False,
)
