"""A site's tables through plain SQL, so that none of the product's code vouches for itself."""

import sqlite3
from collections import defaultdict
from datetime import UTC, datetime
from typing import NamedTuple

import psycopg

TEXTS = """
    SELECT assignment_id, username, text, stored.created_at FROM (
      SELECT assignment_id, author_id, text, created_at FROM workflows_revision UNION ALL
      SELECT assignment_id, author_id, text, created_at FROM workflows_suggestion) AS stored
    JOIN organizations_member AS member ON member.id = author_id
    JOIN accounts_user AS account ON account.id = member.user_id
"""


class Job(NamedTuple):
    id: int
    name: str
    state: str
    log: str
    finished_at: float | None


class Database:
    """Whatever is not committed is undone on leaving."""

    def __init__(self, cluster):
        if cluster.embedded:
            self.connection = sqlite3.connect(cluster.folder / "home/db.sqlite3", timeout=30)
        else:
            self.connection = psycopg.connect(cluster.env["DATABASE_URL"])
        self.execute = self.connection.execute

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.close()

    def value(self, sql):
        return self.execute(sql).fetchone()[0]

    def texts(self):
        """By assignment, author and text, when each copy of it was stored."""
        found = defaultdict(list)
        for *key, stored_at in self.execute(TEXTS):
            found[tuple(key)].append(_seconds(stored_at))
        return dict(found)

    def jobs(self):
        rows = self.execute("SELECT id, name, state, log, finished_at FROM jobs_job ORDER BY id")
        return [Job(*row, at and _seconds(at)) for *row, at in rows]


def _seconds(instant):
    if isinstance(instant, str):
        instant = datetime.fromisoformat(instant).replace(tzinfo=UTC)
    return instant.timestamp()
