from contextlib import closing
from threading import Timer

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from multitext.workflows.sync import urgency


@pytest.fixture
def rivals(tmp_path, monkeypatch, django_db_blocker):
    """Two connections to one SQLite file, whatever the back end. The second holds the lock."""
    options = {"transaction_mode": "IMMEDIATE", "timeout": 0.3}
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "db", "OPTIONS": options}
    own, other = ConnectionHandler({"default": file, "other": file}).all()
    with django_db_blocker.unblock(), closing(own), closing(other):
        monkeypatch.setattr(urgency, "connection", own)
        monkeypatch.setattr("django.db.transaction.get_connection", lambda using: own)
        other.cursor().execute("BEGIN IMMEDIATE")
        yield own, other


def test_an_urgent_transaction_begins_once_the_lock_is_free(rivals):
    own, other = rivals
    Timer(0.02, other.connection.rollback).start()
    with urgency.urgent_transaction():
        assert own.cursor().execute("PRAGMA busy_timeout").fetchone() == (300,)


@pytest.mark.usefixtures("rivals")
def test_an_urgent_transaction_gives_up_when_any_other_would():
    with pytest.raises(OperationalError, match="locked"), urgency.urgent_transaction():
        pass
