"""The rows of `benchmarks.population`: the few through actions, and the many with bulk SQL."""

import re
from datetime import timedelta
from decimal import Decimal

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from benchmarks.population import DISTINCT, LATIN, ORG, SLUG, SOURCES, TARGET, sentences
from benchmarks.seeded_campaign import defaults_of
from multitext.datasets.actions import import_dataset
from multitext.formats.table import Row, Table
from multitext.organizations.actions.members import add_member
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.actions.tokens import create_token
from multitext.organizations.models import Qualification
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.payroll.actions.booking import book
from multitext.payroll.actions.rates import set_rate
from multitext.reports.actions import tally_revisions
from multitext.workflows.models import Project, Revision

TO_REVIEW = 2_000
"""The translations by someone else that follow the veteran's."""

COPY_SEGMENTS = """
    WITH RECURSIVE more(n) AS
      (SELECT %(first)s + 1 UNION ALL SELECT n + 1 FROM more WHERE n < %(last)s)
    INSERT INTO datasets_segment (organization_id, dataset_id, position, key)
    SELECT %(org)s, %(dataset)s, n, CAST(n AS TEXT) FROM more WHERE n <= %(last)s
"""
COPY_TEXTS = """
    INSERT INTO datasets_text (organization_id, segment_id, column_id, content)
    SELECT %(org)s, copy.id, text.column_id, text.content || ' ' || copy.key
    FROM datasets_segment AS copy
    CROSS JOIN datasets_segment AS original CROSS JOIN datasets_text AS text
    WHERE copy.dataset_id = %(dataset)s AND copy.position > %(first)s
      AND original.dataset_id = %(dataset)s AND original.position = copy.position %% %(first)s + 1
      AND text.segment_id = original.id
"""
TRANSLATE = """
    INSERT INTO workflows_assignment
      (organization_id, project_id, segment_id, position, round, holder_id, closed_at)
    SELECT %(org)s, %(project)s, id, position, 0,
      CASE WHEN position <= %(touched)s THEN %(veteran)s ELSE %(other)s END, %(then)s
    FROM datasets_segment WHERE dataset_id = %(dataset)s AND position <= %(translated)s
"""
RECORD = """
    INSERT INTO workflows_revision ({columns}, organization_id, project_id, segment_id,
      assignment_id, author_id, text, history, created_at)
    SELECT {defaults}, %(org)s, %(project)s, segment_id,
      id, holder_id, %(text)s || position, holder_id || '*', closed_at
    FROM workflows_assignment WHERE project_id = %(project)s
"""
ACKNOWLEDGE = """
    INSERT INTO workflows_receipt
      (organization_id, member_id, action_id, type, status, code, created_at)
    SELECT %(org)s, author_id, CAST(id AS TEXT), 'submit', 'accepted', 'accepted', created_at
    FROM workflows_revision WHERE project_id = %(project)s
"""
OPEN_REVIEWS = """
    INSERT INTO workflows_assignment
      (organization_id, project_id, segment_id, position, round, history, text)
    SELECT %(org)s, %(project)s, segment_id, position, 1, holder_id || '*', %(text)s || position
    FROM workflows_assignment WHERE project_id = %(project)s
"""
OPEN_TRANSLATIONS = """
    INSERT INTO workflows_assignment (organization_id, project_id, segment_id, position, round)
    SELECT %(org)s, %(project)s, id, position, 0
    FROM datasets_segment WHERE dataset_id = %(dataset)s AND position > %(translated)s
"""


def populate(organizations, segments, touched, team, grace, lease):
    times = {"grace_seconds": grace, "lease_seconds": lease}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET session_replication_role = replica")  # no checks of foreign keys
        levels = {"veteran": 2} | {
            f"member-{n}": 0 if n % 3 else n // 3 % 3 + 1 for n in range(team)
        }
        logins = _organization(ORG, levels, segments, touched, times)
        for number in range(2, organizations + 1):
            levels = {f"veteran-{number}": 2, f"member-{number}-0": 1}
            logins += _organization(f"org-{number}", levels, 100, 0, times)
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have, long since
            cursor.execute("CHECKPOINT")
    return logins


def _organization(slug, levels, segments, touched, times):
    with scope(create_organization(slug).pk):
        with transaction.atomic():
            owner = add_member(OPERATOR, "owner" if slug == ORG else f"owner-{slug}", role="owner")
            team = [_enrol(username, level) for username, level in levels.items()]
            set_rate(OPERATOR, "translate", "word", Decimal("0.08"), "EUR")
            set_rate(OPERATOR, "review", "segment", Decimal("0.25"), "EUR")
            _campaign(segments, touched, team[0], team[-1], times)
            logins = [_login(slug, member) for member in (owner, *team)]
        book()
        tally_revisions()
    return logins


def _enrol(username, level):
    member = add_member(OPERATOR, username)
    skills = {"language": TARGET, "verifier_level": level, "sources": SOURCES}
    Qualification.objects.create(member=member, **skills)
    return member


def _login(org, member):
    (browser := Client()).force_login(member.user)
    token, session = create_token(OPERATOR, member)[1], browser.session.session_key
    return {"org": org, "username": str(member), "token": token, "session": session}


def _campaign(segments, touched, veteran, other, times):
    first = min(segments, DISTINCT)
    texts = zip(sentences(first), sentences(first, LATIN[::-1]), strict=True)
    rows = (Row(str(n), each) for n, each in enumerate(texts, 1))
    dataset = import_dataset(OPERATOR, SLUG, Table(SOURCES, rows))
    dataset.segment_count = segments
    dataset.save()
    project = Project.objects.create(slug=SLUG, name=SLUG, dataset=dataset, target=TARGET, **times)
    then = timezone.now() - timedelta(hours=1)
    values = {
        "org": project.organization_id,
        "dataset": dataset.pk,
        "project": project.pk,
        "first": first,
        "last": segments,
        "touched": touched,
        "translated": touched + min(TO_REVIEW, segments // 3),
        "veteran": veteran.pk,
        "other": other.pk,
        "then": connection.ops.adapt_datetimefield_value(then),
        "text": "ߒߞߏ " * 30,
    }
    defaults = defaults_of(Revision, given=re.findall(r"\w+", RECORD)) | {"round": 0}
    record = RECORD.format(
        columns=", ".join(defaults), defaults=", ".join(f"%({name})s" for name in defaults)
    )
    work = (TRANSLATE, record, ACKNOWLEDGE, OPEN_REVIEWS, OPEN_TRANSLATIONS)
    with connection.cursor() as cursor:
        for each in (COPY_SEGMENTS, COPY_TEXTS, *work):
            cursor.execute(each, values | defaults)
