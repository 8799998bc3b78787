"""Until when a submission stays its author's."""

from datetime import datetime

from multitext.workflows.history import decode
from multitext.workflows.models import Assignment, Project


def is_amendable(done: Assignment, current: Assignment, project: Project, now: datetime) -> bool:
    """Until someone takes the next round or, if none follows, until the grace time ends."""
    if done.pk == current.pk:
        return done.closed_at is not None and now < done.closed_at + project.grace
    is_next = decode(current.history)[:-1] == decode(done.history)
    is_free = current.closed_at is None and (current.expires_at or now) <= now
    return is_next and is_free
