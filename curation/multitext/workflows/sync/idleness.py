"""Say why a member has nothing to do."""

from multitext.workflows import queries
from multitext.workflows.sync.messages import Idle, Kind
from multitext.workflows.sync.queue import Queue
from multitext.workflows.sync.visit import Visit


def explain(visit: Visit, queue: Queue, limit: int) -> Idle:
    """The reason for which a queue, just asked for work, gave none."""
    if visit.member.is_away:
        return Idle.AWAY
    if not visit.qualifications:
        return Idle.NO_LANGUAGE
    qualified = any(
        each.translates if queue.kind == Kind.TRANSLATE else each.verifier_level
        for each in visit.qualifications.values()
    )
    if not (qualified and limit):
        return Idle.NOT_QUALIFIED
    rounds = {pk: queue.rounds_in(project) for pk, project in visit.roster.projects.items()}
    rounds = {pk: mine for pk, mine in rounds.items() if mine}
    if not rounds:
        return Idle.NO_PROJECT
    for reason in (Idle.SKIPPED, Idle.NEEDED_LATER, Idle.OWN_WORK):
        if reason in queue.passed_over:
            return reason
    return _whereabouts(visit, queue.kind, rounds)


def _whereabouts(visit: Visit, kind: Kind, rounds: dict[int, list[int]]) -> Idle:
    """Where the open work is, given the rounds that the member may do in each project."""
    held = set(queries.leased().filter(project__in=rounds).values_list("project", "round"))
    waiting = {
        (pk, round)
        for pk in rounds
        for round in range(visit.roster.projects[pk].rules.reviews + 1)
        if kind == Kind.REVIEW and queries.waiting().filter(project=pk, round=round).exists()
    }
    if any(round in rounds[pk] for pk, round in waiting):
        return Idle.GRACE
    if any(round in rounds[pk] for pk, round in held):
        return Idle.HELD_BY_OTHERS
    if kind == Kind.TRANSLATE:
        return Idle.FINISHED
    if any(round == 0 for _, round in waiting | held):
        return Idle.AWAITING_TRANSLATION
    return Idle.LEVEL_TOO_LOW if waiting else Idle.FINISHED
