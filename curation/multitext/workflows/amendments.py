"""Until when a submission stays its author's."""

from datetime import datetime

from multitext.workflows.history import decode
from multitext.workflows.models import Assignment, Project


def is_amendable(done: Assignment, current: Assignment, project: Project, now: datetime) -> bool:
    """Until someone takes the next round or, if none follows, until the grace time ends."""
    if done.pk == current.pk:
        return done.closed_at is not None and now < done.closed_at + project.grace
    # Only a submission gives grace: a change from outside ends the time to amend.
    steps = decode(current.history) if current.grace_ends_at else ()
    is_next = bool(steps) and steps[:-1] == decode(done.history)
    is_next = is_next and steps[-1].member_id == done.holder_id
    is_free = current.closed_at is None and (current.expires_at or now) <= now
    return is_next and is_free
