"""A sync, from start to end, in one transaction."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import require_role
from multitext.workflows import queries
from multitext.workflows.actions.releases import release_expired
from multitext.workflows.models import Assignment, Project, Receipt
from multitext.workflows.sync.briefs import Brief, briefs_for
from multitext.workflows.sync.desk import Desk
from multitext.workflows.sync.idleness import explain
from multitext.workflows.sync.messages import Action, Idle, Kind, Outcome
from multitext.workflows.sync.queue import Queue
from multitext.workflows.sync.sources import Sources, sources_for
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


@transaction.atomic
def sync(member: Member, actions: Sequence[Action] = (), holding: Collection[int] = ()) -> Answer:
    """Apply a member's actions in order, then top up their leases."""
    # The lock makes a resend wait for the request that it repeats.
    member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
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
    receipts = Receipt.objects.filter(member=visit.member, action_id__in=[a.id for a in actions])
    outcomes = {
        action_id: Outcome[code.upper()]
        for action_id, code in receipts.values_list("action_id", "code")
    }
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
    rows = queries.leased().filter(holder=member).values_list("pk", "project", "round")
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
    found = Assignment.objects.filter(pk__in=ids).annotate(segment_key=F("segment__key"))
    assignments = sorted(found, key=lambda a: (ranks[a.project_id], -a.round, a.position))
    sources = sources_for(visit, assignments)
    return [
        Lease(each, projects[each.project_id], each.segment_key, sources[each.pk])
        for each in assignments
    ]
