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
    theirs = [p for p in visit.roster.projects.values() if queue.rounds_in(p) and not p.is_archived]
    if not (limit and (qualified or theirs)):
        return Idle.NOT_QUALIFIED
    rounds = {project.pk: queue.rounds_in(project) for project in theirs if project.is_active}
    if not rounds:
        return Idle.PAUSED if theirs else Idle.NO_PROJECT
    for reason in (Idle.RESERVED, Idle.SKIPPED, Idle.NEEDED_LATER, Idle.OWN_WORK):
        if reason in queue.passed_over:
            return reason
    if Idle.NOT_QUALIFIED in queue.passed_over:
        return Idle.LEVEL_TOO_LOW
    return _whereabouts(visit, queue.kind, rounds)


def _whereabouts(visit: Visit, kind: Kind, rounds: dict[int, list[int]]) -> Idle:
    """Where the open work is, given the rounds that the member may do in each project."""
    held = set(queries.leased().filter(project__in=rounds).values_list("project", "round"))
    waiting = {
        (project.pk, round)
        for project in map(visit.roster.projects.__getitem__, rounds)
        for round in range(project.rules.reviews + 1)
        if kind == Kind.REVIEW
        and queries.waiting().filter(project.in_range, project=project, round=round).exists()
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
