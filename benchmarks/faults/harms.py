"""What is done to a site. Each is a context manager that mends the fault on leaving."""

import time
from collections.abc import Callable, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.cluster import Cluster
from benchmarks.faults import audit
from benchmarks.faults.database import Database

SYNCS, BACKGROUND = "syncs", "background"


class Fault(NamedTuple):
    name: str
    harm: Callable
    stops: str = ""
    """What has to recover. Unless that is SYNCS, a single failed sync fails the run."""
    errands: Sequence[str] = ()
    """These are begun, and the fault comes while the first one's job runs."""
    lasts: bool = True
    """It is held for the plan's time."""


def killing(name):
    @contextmanager
    def harm(trial):
        trial.cluster.servers[name].kill()
        yield
        trial.cluster.servers[name].start()

    return harm


def filling(name):
    @contextmanager
    def harm(trial):
        with trial.disks[name].full():
            yield
        # PostgreSQL stops if its log cannot grow, and a process manager would start it again.
        if (database := trial.cluster.servers.get("postgresql")) and not database.family():
            database.start()

    return harm


@contextmanager
def two_beats(trial):
    """Started together, so that they send each task at the same moment."""
    (first := trial.cluster.servers["beat"]).kill()
    first.start()
    trial.cluster.add("second-beat", "beat")
    yield


@contextmanager
def backup(trial):
    """All that was acknowledged before it began must be in the copy."""
    file, began = trial.cluster.folder / "backup.zip", time.time()
    trial.cluster.run("backup", file)
    with Cluster(trial.cluster.folder / "restored", embedded=True) as copy:
        copy.run("restore", file)
        due = [each for each in trial.acknowledged() if each.answered_at < began]
        with Database(copy) as database:
            problems = [*audit.miscounted(due, database.texts()), *audit.doctors_faults(copy)]
    trial.problems += [f"In the restored backup: {each}" for each in problems]
    yield
