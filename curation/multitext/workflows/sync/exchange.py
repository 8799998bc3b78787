"""A sync, from start to end, in one transaction."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet

from multitext.organizations.compiled import compiled
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import require_role
from multitext.workflows.actions.releases import release_expired
from multitext.workflows.models import HELD, Assignment, Project, Receipt
from multitext.workflows.sync.briefs import Brief, briefs_for
from multitext.workflows.sync.desk import Desk
from multitext.workflows.sync.idleness import explain
from multitext.workflows.sync.messages import Action, Idle, Kind, Outcome
from multitext.workflows.sync.queue import Queue
from multitext.workflows.sync.sources import Sources, sources_for
from multitext.workflows.sync.urgency import urgent_transaction
from multitext.workflows.sync.visit import Visit


@dataclass(frozen=True)
class Lease:
    """An assignment with all that a device needs to show it."""

    assignment: Assignment
    project: Project
    segment_key: str
    sources: Sources


@dataclass(frozen=True)
class Answer:
    outcomes: dict[str, Outcome]
    leases: list[Lease]
    """Those that the device does not have yet, in the order in which to do them."""
    revoked: list[int]
    idle: dict[Kind, Idle]
    briefs: dict[Project, Brief]


@urgent_transaction()
def sync(member: Member, actions: Sequence[Action] = (), holding: Collection[int] = ()) -> Answer:
    """Apply a member's actions in order, then top up their leases."""
    # The lock makes a resend wait for the request that it repeats.
    [member] = _locked(pk=member.pk)
    require_role(member, Role.TRANSLATOR)
    visit = Visit.by(member)
    outcomes = _apply(visit, actions) if actions else {}
    release_expired(visit.now)
    held, idle = _top_up(visit)
    return Answer(
        outcomes=outcomes,
        leases=leases_of(visit, held.keys() - holding),
        revoked=[pk for pk in dict.fromkeys(holding) if pk not in held],
        idle=idle,
        briefs=briefs_for(visit, set(held.values())),
    )


def _apply(visit: Visit, actions: Sequence[Action]) -> dict[str, Outcome]:
    """Answer a repeated action from its receipt, and take each new one to the desk."""
    receipts = _receipts(member=visit.member.pk, ids=[action.id for action in actions])
    outcomes = {action_id: Outcome[code.upper()] for action_id, code in receipts}
    desk = Desk(visit, {action.assignment for action in actions if action.id not in outcomes})
    issued = []
    for action in actions:
        if action.id not in outcomes:
            outcome = outcomes[action.id] = desk.take(action)
            issued.append(
                Receipt(
                    member=visit.member,
                    action_id=action.id,
                    type=action.type,
                    status=outcome.status,
                    code=outcome.code,
                    created_at=visit.now,
                )
            )
    desk.flush()
    Receipt.objects.bulk_create(issued)
    return outcomes


def _top_up(visit: Visit) -> tuple[dict[int, int], dict[Kind, Idle]]:
    """Return the project of each lease then held and, for a kind without work, the reason."""
    member = visit.member
    rows = _held_by(member=member.pk)
    held = {pk: project_id for pk, project_id, _ in rows}
    counts = Counter(Kind.of(round) for _, _, round in rows)
    limits = {Kind.TRANSLATE: member.translation_limit, Kind.REVIEW: member.review_limit}
    idle = {}
    for kind, limit in limits.items():
        queue = Queue(visit, kind)
        new = queue.lease(limit - counts[kind])
        held.update(new)
        if not (new or counts[kind]):
            idle[kind] = explain(visit, queue, limit)
    return held, idle


def leases_of(visit: Visit, ids: Collection[int]) -> list[Lease]:
    projects = visit.roster.projects
    ranks = {pk: rank for rank, pk in enumerate(projects)}
    found = _with_keys(ids=list(ids))
    assignments = sorted(found, key=lambda a: (ranks[a.project_id], -a.round, a.position))
    sources = sources_for(visit, assignments)
    return [
        Lease(each, projects[each.project_id], each.segment_key, sources[each.pk])
        for each in assignments
    ]


@compiled
def _locked(*, pk: int) -> QuerySet[Member]:
    return Member.objects.select_for_update(no_key=True).filter(pk=pk)


@compiled
def _receipts(*, member: int, ids: list[str]) -> QuerySet[Receipt, tuple[str, str]]:
    return Receipt.objects.filter(member=member, action_id__in=ids).values_list("action_id", "code")


@compiled
def _held_by(*, member: int) -> QuerySet[Assignment, tuple[int, int, int]]:
    return Assignment.objects.filter(HELD, holder=member).values_list("pk", "project", "round")


@compiled
def _with_keys(*, ids: list[int]) -> QuerySet[Any]:
    return Assignment.objects.filter(pk__in=ids).annotate(segment_key=F("segment__key"))
