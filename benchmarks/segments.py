"""Time a coordinator's searches and bulk changes in a home that `benchmarks.seeding` has filled.

MULTITEXT_HOME names it. The changes are rolled back. CPU time leaves out a PostgreSQL server's.
"""

import click

from benchmarks.seeding import ORG, SLUG
from benchmarks.sites import start_django
from benchmarks.timing import report_page, reported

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


def time_scan(client, owner, kind, options):
    from multitext.oversight.actions.proposals import apply_scan
    from multitext.oversight.actions.scans import start_scan
    from multitext.oversight.queries.scans import tally_of
    from multitext.workflows.queries import project_named

    def quiet(progress, message):
        pass

    project = project_named(SLUG)
    scan = reported(f"{kind}: scan", lambda: start_scan(owner, project, kind, quiet, **options))
    report_page(client, f"{PAGES}scans/{scan.pk}/")
    if count := tally_of(scan).get("pending"):
        reported(f"{kind}: apply {count:,}", lambda: apply_scan(owner, scan, quiet))


@click.command(help=__doc__)
@click.option("--scans", is_flag=True, help="Also the work that jobs do, which is linear.")
def main(scans):
    start_django()
    from django.db import transaction
    from django.test import Client

    from multitext.organizations.queries import member_named, organization_named
    from multitext.organizations.scopes import scope

    with scope(organization_named(ORG).pk):
        (client := Client()).force_login((owner := member_named("owner")).user)
        for url in [*(PAGES + path for path in PATHS), f"/orgs/{ORG}/audit/"]:
            report_page(client, url)
        for kind, options in SCANS * scans:
            with transaction.atomic():
                time_scan(client, owner, kind, options)
                transaction.set_rollback(True)


if __name__ == "__main__":
    main()
