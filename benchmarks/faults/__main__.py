"""Break a site under load, print a Markdown table, and fail if anything was lost or miscounted.

\b
embedded  SQLite and one process: fill its disk, and kill it
hosted    PostgreSQL, Redis, two web processes, a worker and beat: kill each, fill their disks,
          run two beats, restore a backup, and work on phones with wrong clocks
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.faults import disks
from benchmarks.faults.plans import FULL, QUICK
from benchmarks.faults.trial import Trial
from benchmarks.faults.verdict import HEADER, Verdict
from benchmarks.printing import print_table
from scripts.services import clean_up_on_signals


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(FULL)))
@click.option("--quick", is_flag=True, help="In place of these, four kills on a small site.")
@click.option("--keep", type=click.Path(path_type=Path), help="Leave the logs in this new folder.")
def main(parts, quick, keep):
    plans = {"hosted": QUICK} if quick else {name: FULL[name] for name in parts or FULL}
    if not quick:
        disks.enter_own_namespace()
    clean_up_on_signals()
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(TemporaryDirectory(prefix="multitext-faults-")))
        folder.mkdir(exist_ok=not keep)
        folder.chmod(0o711)  # PostgreSQL may run as another user
        trials = []
        for name, plan in plans.items():  # one's jobs finish while the next suffers
            trials.append(stack.enter_context(Trial(folder.resolve() / name, plan)))
            trials[-1].run()
        verdicts = [Verdict(trial) for trial in trials]
    print_table(HEADER, [row for verdict in verdicts for row in verdict.rows])
    print("", *(verdict.summary for verdict in verdicts), sep="\n")
    sys.exit("\n".join(f"FAILED: {each}" for v in verdicts for each in v.problems) or 0)


if __name__ == "__main__":
    main()
