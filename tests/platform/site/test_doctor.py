from datetime import timedelta

import pytest
from django.db.models import F, QuerySet
from django.utils import timezone

from multitext.datasets.models import Dataset, Text
from multitext.jobs.models import Job
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.scopes import all_organizations
from multitext.outside.models import Endpoint
from multitext.payroll.models import Ledger, Piece, Statement, Tally
from multitext.reports.models import Tally as DailyCount
from multitext.site.doctor import examine
from multitext.workflows.models import Assignment, Receipt, Revision
from tests.tenant import Tenant, undone


def broken_rules():
    return [finding.rule for finding in examine() if finding.faults]


def forget_booked_work():
    Piece.objects.all().delete()
    Ledger.objects.update(booked_up_to=10**9)


def count_more_than_there_is():
    work = Revision.objects.first()
    place = {"organization": work.organization, "project": work.project, "round": 0}
    counts = {"submitted": 99, "work": 99, "written": 99}
    DailyCount.objects.create(**place, **counts, day=work.created_at, up_to=work.pk)


FAULTS = {
    "refers to a missing one": lambda: Text.objects.update(column=F("column") + 10**9),
    "another organization": lambda: Text.objects.update(organization=create_organization("x")),
    "as many segments": lambda: Dataset.objects.update(segment_count=99),
    "exists exactly once": lambda: Receipt.objects.all().delete(),
    "acknowledged submission": lambda: Receipt.objects.update(type="submit", status="kept"),
    "who held it": lambda: Assignment.objects.exclude(closed_at=None).update(holder=None),
    "its latest text": lambda: Assignment.objects.filter(round=1).update(text="Another."),
    "one open round": lambda: QuerySet.update(Revision.objects.all(), is_final=True),
    "owed once": forget_booked_work,
    "equal their pieces": lambda: Tally.objects.update(segments=F("segments") + 1),
    "sum of its lines": lambda: Statement.objects.update(totals={"USD": "99.00"}),
    "daily counts": count_more_than_there_is,
    "No job": lambda: Job.objects.update(created_at=timezone.now() - timedelta(hours=1)),
    "secret key": lambda: Endpoint.objects.update(sealed_key="under another"),
    "in the storage": lambda: Job.objects.update(file="organizations/gone"),
}


@pytest.fixture(scope="module")
def tenant(module_db):
    return module_db(lambda: Tenant("nko"))


@pytest.mark.parametrize("rule", FAULTS)
def test_each_kind_of_fault_breaks_its_rule(db, tenant, rule):
    with all_organizations(), undone():
        assert broken_rules() == []
        FAULTS[rule]()
        assert any(rule in each for each in broken_rules())
