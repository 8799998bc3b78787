"""Hold a large site under load, print Markdown tables, and fail if a goal is missed.

\b
sync      a sync at a million segments, against one at 6,193
crowd     200 members on PostgreSQL, Redis, two web processes, a worker and beat
reads     the rows that a sync reads, and what each of beat's tasks costs
embedded  50 members on SQLite, beside an import and a training job
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.cluster import Cluster
from benchmarks.scale import holding, reading, syncing
from benchmarks.scale.plans import FULL, QUICK
from scripts.services import clean_up_on_signals

ON_POSTGRESQL = {"reads": reading.run, "sync": syncing.run, "crowd": holding.hosted}
PARTS = [*ON_POSTGRESQL, "embedded"]


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--quick", is_flag=True, help="Small and short: check results, and no times.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Leave the large site in this folder, or use the one that is there.",
)
def main(parts, quick, keep):
    clean_up_on_signals()
    plan, misses = QUICK if quick else FULL, []
    parts = parts or [part for part in PARTS if plan.is_timed or part != "sync"]
    with ExitStack() as stack:
        if chosen := [run for part, run in ON_POSTGRESQL.items() if part in parts]:
            cluster = stack.enter_context(Cluster(keep or stack.enter_context(_folder())))
            click.echo(f"Seeding {plan.hosted['segments']:,} segments.", err=True)
            logins = cluster.populate(**plan.hosted)
            misses += [miss for run in chosen for miss in run(cluster, logins, plan)]
    if "embedded" in parts:
        with _folder() as folder, Cluster(folder, embedded=True) as cluster:
            misses += holding.embedded(cluster, cluster.populate(**plan.embedded), plan)
    sys.exit("\n".join(f"MISSED: {miss}" for miss in misses) or 0)


def _folder():
    return TemporaryDirectory(prefix="multitext-scale-")


if __name__ == "__main__":
    main()
