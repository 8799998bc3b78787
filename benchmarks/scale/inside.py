"""What the scale run does inside a cluster's Django. Each command prints JSON."""

import json
from collections import Counter
from functools import partial

import click

from benchmarks.population import ORG
from benchmarks.sites import start_django
from benchmarks.timing import timed_with_queries

ROWS_READ = """
    SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables
    WHERE relname = 'workflows_assignment'
"""
MEMBERS = {"Translate": "member-1", "Review": "member-0", "Review, as the veteran": "veteran"}

main = click.Group(callback=start_django)


@main.command()
@click.argument("told", type=click.File())
def compare(told):
    """TOLD lists each answered submission's assignment, text and status."""
    from multitext.organizations.bulk import batches
    from multitext.organizations.scopes import all_organizations
    from multitext.workflows.models import Revision, Suggestion

    due, stored = Counter(map(tuple, json.load(told))), Counter()
    with all_organizations():
        for ids in batches({assignment for assignment, _, _ in due}, 1_000):
            for model, status in (Revision, "accepted"), (Suggestion, "kept"):
                rows = model.objects.filter(assignment__in=ids).values_list("assignment", "text")
                stored.update((*row, status) for row in rows)
    wrong = [each for each in due | stored if due[each] != stored[each]]
    print(json.dumps([f"{each} was told {due[each]}, stored {stored[each]}" for each in wrong]))


@main.command()
def count():
    """The queries and rows of a sync, and the cost of each of beat's tasks. PostgreSQL only."""
    print(json.dumps([list(_syncs()), list(_tasks())]))


def _syncs():
    from django.db import connection, transaction

    from multitext.organizations.queries import member_named, organization_named
    from multitext.organizations.scopes import scope
    from multitext.workflows.sync.exchange import sync
    from tests.campaign import action

    def rows_read():
        with connection.cursor() as cursor:
            return cursor.execute(ROWS_READ).fetchone()[0]

    with scope(organization_named(ORG).pk):
        for name, username in MEMBERS.items():
            leases = sync(member := member_named(username)).leases
            holding = [each.assignment.pk for each in leases]
            submit = partial(sync, member, holding=holding)
            holding += [e.assignment.pk for e in submit([action("submit", leases[0], "1")]).leases]
            with transaction.atomic():
                before = rows_read()
                _, timing = timed_with_queries(partial(submit, [action("submit", leases[1], "2")]))
                yield name, timing.queries, rows_read() - before


def _tasks():
    """The second run of each, since the first may have a backlog."""
    from django.conf import settings
    from django.utils.module_loading import import_string

    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        if not name.endswith(".run_jobs"):  # it only wakes a worker
            (task := import_string(entry["task"]))()
            _, timing = timed_with_queries(task)
            yield name.rpartition(".")[2], entry["schedule"], timing.seconds, timing.queries


if __name__ == "__main__":
    main()
