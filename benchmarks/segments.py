"""Time a coordinator's searches and bulk changes in a home that `benchmarks.seeding` has filled.

MULTITEXT_HOME names it. The changes are rolled back. CPU time leaves out a PostgreSQL server's.
"""

import time

import click

from benchmarks.printing import duration, print_table
from benchmarks.seeding import ORG, SLUG
from benchmarks.sites import start_django
from benchmarks.timing import requested

PAGES = f"/orgs/{ORG}/projects/{SLUG}/segments/"
PATHS = [
    "",
    *(f"?state={state}" for state in ("waiting", "stuck", "leased", "finished", "unopened")),
    "?round=2",
    "?member=translator-1",
    "?member=translator-1&state=finished",
    "?flagged=on",
    "?suggested=on",
    "?event=1",
    "?q=the",
    "?q=no+such+words",
    "?q=ɛ+no+such+words",
    "1000/",
    "suggestions/",
    "undo/",
]
SCANS = [
    ("replace", {"find": "\u060c", "replacement": "\u07f8"}),
    ("check", {}),
    ("fix", {"checks": ["look_alike", "spacing"]}),
    ("undo", {"member": "translator-1", "even_if_changed": True}),
]


def cells(client, url):
    seconds, cpu_seconds, queries = requested(lambda: client.get(url))[1]
    return [duration(seconds), duration(cpu_seconds), str(queries)]


def timed(name, work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    return result, [name, duration(time.perf_counter() - wall), duration(time.process_time() - cpu)]


def scan_rows(client, owner, kind, options):
    from multitext.oversight.actions.proposals import apply_scan
    from multitext.oversight.actions.scans import start_scan
    from multitext.oversight.queries.scans import tally_of
    from multitext.workflows.queries import project_named

    def quiet(progress, message):
        pass

    project = project_named(SLUG)
    scan, row = timed(f"{kind}: scan", lambda: start_scan(owner, project, kind, quiet, **options))
    yield [*row, ""]
    yield [f"{kind}: its page", *cells(client, f"{PAGES}scans/{scan.pk}/")]
    if count := tally_of(scan).get("pending"):
        yield [*timed(f"{kind}: apply {count:,}", lambda: apply_scan(owner, scan, quiet))[1], ""]


@click.command(help=__doc__)
@click.option("--scans", is_flag=True, help="Also the work that jobs do, which is linear.")
def main(scans):
    start_django()
    from django.db import transaction
    from django.test import Client

    from multitext.organizations.queries import member_named, organization_named
    from multitext.organizations.scopes import scope

    client = Client(headers={"Host": "127.0.0.1"})
    with scope(organization_named(ORG).pk):
        client.force_login((owner := member_named("owner")).user)
        rows = [[f"segments/{path}", *cells(client, PAGES + path)] for path in PATHS]
        rows.append(["audit/", *cells(client, f"/orgs/{ORG}/audit/")])
        for kind, options in SCANS * scans:
            with transaction.atomic():
                rows += scan_rows(client, owner, kind, options)
                transaction.set_rollback(True)
    print_table(["What", "Wall", "CPU", "Queries"], rows)


if __name__ == "__main__":
    main()
