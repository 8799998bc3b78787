"""The rows that months of copyediting would have left, written in bulk."""

import math
import random
import secrets
from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from multitext.accounts.actions import set_password
from multitext.datasets.actions import import_dataset
from multitext.formats.table import Row, Table
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.bulk import batches, insert_rows
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.organizations.scopes import scope
from multitext.text.typed import clean_typed
from multitext.workflows import queries
from multitext.workflows.actions.rounds import open_missing_rounds
from multitext.workflows.history import Step, encode
from multitext.workflows.models import Assignment, Comment, Project, Receipt, Revision, Suggestion
from multitext.workflows.sync.messages import Outcome
from tests.real.files import lines_of

TARGET, SOURCES = "nqo_Nkoo", ["eng_Latn", "bam_Latn", "ary_Arab"]
TEAM_BY_ROUND = (5, 3, 2, 2)
LENGTH = timedelta(days=150)
TRANSLATED, LAG = 0.92, 0.06
"""The share of the segments that has been translated, and by which each round trails the last."""
REVISIONS_PER_SEGMENT = 3
HELD_EACH = 20


def seed(org, slug, corpora, revisions, password):
    """Return how many revisions were made."""
    with scope(create_organization(org).pk):
        seed_in_scope(slug, corpora, revisions=revisions)
        for role in ("owner", "coordinator"):
            set_password(add_member(OPERATOR, role, role=role).user, password)
        set_password(member_named("translator-1").user, password)
        return Revision.objects.count()


def seed_in_scope(slug, corpora, *, copies=1, revisions=0):
    sources = list(zip(*(lines_of(corpora / "nllb-seed" / each) for each in SOURCES), strict=True))
    files = sorted((corpora / "nllb-seed-edits").iterdir())
    log = list(zip(*(map(clean_typed, lines_of(file)) for file in files), strict=True))
    count = max(copies * len(log), math.ceil(revisions / REVISIONS_PER_SEGMENT))
    team = _enrol()
    rows = (Row(str(n + 1), nth(sources, n)) for n in range(count))
    dataset = import_dataset(OPERATOR, slug, Table(SOURCES, rows))
    project = Project.objects.create(slug=slug, name="Seed", dataset=dataset, target=TARGET)
    for page in batches(_work(project, team, log), 10_000):
        with transaction.atomic():
            _insert(Assignment, [assignment for assignment, _ in page])
            _insert(Revision, [revision for _, revision in page])
            _insert(Receipt, [_receipt(revision, Outcome.ACCEPTED) for _, revision in page])
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Assignment]):
            cursor.execute(statement)
    open_missing_rounds(project)
    _leave_loose_ends(project, team)


def nth(rows, index):
    """Past the corpus's end, the copy's number ends each text, so that copies are not equal."""
    copy, line = divmod(index, len(rows))
    return [f"{text} {copy}" if copy else text for text in rows[line]]


def _enrol():
    """The ids of those who do each round."""
    team = []
    for round, size in enumerate(TEAM_BY_ROUND):
        kind = f"reviewer{round}" if round else "translator"
        members = [add_member(OPERATOR, f"{kind}-{n}") for n in range(1, size + 1)]
        skill = {"translates": not round, "verifier_level": round, "sources": SOURCES}
        for member in members:
            qualify(OPERATOR, member, TARGET, **skill)
        team.append([member.pk for member in members])
    return team


def _work(project, team, log):
    """Each finished round's assignment and revision, in the order of time."""
    ids = list(project.dataset.segments.order_by("position").values_list("pk", flat=True))
    chance, histories = random.Random(0), {}
    pk = Assignment.objects.aggregate(last=Max("pk", default=0))["last"]
    steps, lag, start = int(len(ids) * TRANSLATED), int(len(ids) * LAG), timezone.now() - LENGTH
    for step in range(steps):
        at = connection.ops.adapt_datetimefield_value(start + LENGTH * step / steps)
        for round, members in enumerate(team):
            index = step - round * lag
            before = histories.get(index, ())
            if index < 0 or project.rules.next_round(before) != round:
                continue
            old, new = ["", *nth(log, index)][round : round + 2]
            author, pk = chance.choice(members), pk + 1
            histories[index] = after = (*before, Step(author, new != old or not round))
            shared = {
                "project_id": project.pk,
                "segment_id": ids[index],
                "round": round,
                "is_final": project.rules.next_round(after) is None,
            }
            done = {"id": pk, "position": index + 1, "holder_id": author, "closed_at": at}
            made = {"assignment_id": pk, "author_id": author, "created_at": at}
            seconds = chance.lognormvariate(3 if new == old else 5, 0.8)
            yield (
                shared | done | {"history": encode(before), "text": old},
                shared | made | {"history": encode(after), "text": new, "seconds": seconds},
            )


def _receipt(text, outcome):
    """What the sync that brought a text would have answered."""
    sent = {"member_id": text["author_id"], "action_id": secrets.token_hex(16), "type": "submit"}
    answer = {"status": outcome.status.value, "code": outcome.code}
    return sent | answer | {"created_at": text["created_at"]}


def defaults_of(model, given):
    """The values of the fields that are not given, where the database has none for them."""
    return {
        field.attname: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.concrete_fields
        if field.attname not in {*given, "id", "organization_id"} and not field.has_db_default()
    }


def _insert(model, rows):
    defaults = defaults_of(model, rows[0])
    values = [(*row.values(), *defaults.values()) for row in rows]
    insert_rows(model, [*rows[0], *defaults], values)


def _leave_loose_ends(project, team):
    """Leases, open flags and kept suggestions."""
    now = timezone.now()
    for round, members in enumerate(team):
        waiting = queries.waiting().filter(project=project, round=round).order_by("position")
        for member in members:
            held = Assignment.objects.filter(pk__in=waiting[:HELD_EACH])
            held.update(holder=member, expires_at=now + timedelta(days=30))
    for n, each in enumerate(project.assignments.filter(round=0).order_by("pk")[:HELD_EACH]):
        remark = {"author_id": each.holder_id, "created_at": now}
        Comment.objects.create(
            project=project, segment_id=each.segment_id, flag=Comment.Flag.values[n % 2], **remark
        )
        Suggestion.objects.create(assignment=each, text=f"{each.revisions.get().text} .", **remark)
        Receipt.objects.create(**_receipt(remark, Outcome.CLOSED))
