"""What a sync and beat's tasks ask of the database. Counts do not depend on the machine."""

import json

from benchmarks.printing import duration, print_table
from benchmarks.scale.plans import MAX_QUERIES, MAX_ROWS_READ


def run(cluster, logins, plan):
    syncs, tasks = json.loads(cluster.run_module("benchmarks.scale.inside", "count"))
    print_table(
        ["Submit one and get the next", "Queries", "Assignments read"],
        [[name, str(queries), f"{rows:,}"] for name, queries, rows in syncs],
    )
    print_table(
        ["Beat's task, over all organizations", "Every", "Takes", "Queries"],
        [[name, f"{every} s", duration(took), f"{count:,}"] for name, every, took, count in tasks],
    )
    for name, queries, rows in syncs:
        if queries > MAX_QUERIES or rows > MAX_ROWS_READ:
            yield f"{name}: {queries} queries read {rows:,} assignments"
