"""Check the site's invariants. Each yields faults, and its docstring states the rule."""

from collections.abc import Iterator
from inspect import getdoc
from itertools import islice
from typing import NamedTuple

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import IntegrityError, connection

from multitext.accounts import invariants as accounts
from multitext.datasets import invariants as datasets
from multitext.jobs import invariants as jobs
from multitext.organizations import invariants as organizations
from multitext.organizations.scopes import all_organizations
from multitext.outside import invariants as outside
from multitext.payroll import invariants as payroll
from multitext.reports import invariants as reports
from multitext.site.data.schema import stored_files
from multitext.workflows import invariants as workflows

FAULTS_SHOWN = 10


class Finding(NamedTuple):
    rule: str
    faults: list[str]


def database_is_sound() -> Iterator[str]:
    """The database is undamaged, and no row refers to a missing one."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            yield from (line for (line,) in cursor.fetchall() if line != "ok")
    before = connection.savepoint()  # PostgreSQL would refuse the other checks after this one fails
    try:
        connection.check_constraints()
    except IntegrityError as error:
        if before:
            connection.savepoint_rollback(before)
        yield str(error)


def files_are_there() -> Iterator[str]:
    """Every upload, release and model is in the storage."""
    models = apps.get_models()
    lost = {name for name in stored_files(models) if not default_storage.exists(name)}
    yield from (f"{name} is missing." for name in sorted(lost))


INVARIANTS = (
    database_is_sound,
    organizations.rows_stay_in_their_organization,
    datasets.segments_are_all_there,
    workflows.acknowledged_texts_exist_once,
    workflows.each_round_had_one_holder,
    workflows.segments_stand_where_their_revisions_say,
    payroll.work_is_booked_once,
    payroll.sums_equal_their_pieces,
    payroll.statements_add_up,
    reports.counts_equal_revisions,
    jobs.jobs_finish,
    files_are_there,
    outside.keys_can_be_read,
    accounts.authenticators_can_be_read,
)


def examine() -> list[Finding]:
    with all_organizations():
        return [
            Finding(getdoc(invariant) or "", list(islice(invariant(), FAULTS_SHOWN)))
            for invariant in INVARIANTS
        ]
