"""How far one round's queue is closed to a member, so that no sync reads their own work again.

A bookmark only saves time. Each process keeps its own, and makes one anew with a single long walk.
"""

from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple, Self

from django.core.cache import caches
from django.db import transaction

LIFETIME = 3600  # seconds
END = 2**31 - 1


class Bookmark(NamedTuple):
    """Up to `position`, whatever is open to the member has joined the queue since `since`."""

    position: int = 0
    since: datetime = datetime.min.replace(tzinfo=UTC)

    @classmethod
    def under(cls, key: str) -> Self:
        found: Self = caches["local"].get(key, cls())
        return found

    def keep(self, key: str) -> None:
        """Only after the commit, because a rollback would put this sync's leases back unseen."""
        transaction.on_commit(partial(caches["local"].set, key, self, LIFETIME))


def key_for(*conditions: object) -> str:
    """Give all that decides what is closed to a member, so that a change voids the bookmark."""
    return f"bookmark.{hash(conditions)}"
