"""How far a reader may move on, given that transactions commit in any order.

On PostgreSQL a row can appear after others with a higher id or a later time. Whoever remembers how
far they have read stops at one of these marks, and reads what follows it again.
"""

from datetime import UTC, datetime, timedelta

from django.db import connection
from django.utils import timezone

from multitext.organizations.scopes import all_organizations
from multitext.workflows.models import Revision

LONGEST_TRANSACTION = timedelta(minutes=5)
CLOCK_STEP = timedelta(seconds=1)

OLDEST_RUNNING = """
    SELECT least(statement_timestamp(), min(xact_start)) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
      AND pid <> pg_backend_pid()
"""


def last_settled_revision() -> int:
    """An id up to which every revision of the site can be seen."""
    is_in_order = connection.vendor == "sqlite"  # which has one writer at a time
    return last_revision_by(timezone.now() - (timedelta() if is_in_order else LONGEST_TRANSACTION))


def last_revision_by(time: datetime) -> int:
    """Among all organizations', so that it is found near the end of the primary key."""
    with all_organizations():
        made = Revision.objects.filter(created_at__lte=time)
        return made.order_by("-pk").values_list("pk", flat=True).first() or 0


def settled_time() -> datetime:
    """Every row that the database's `Now()` has stamped before this time can be seen.

    Ask at most once in a transaction: PostgreSQL would not look at its sessions again.
    """
    if connection.vendor == "sqlite":  # a transaction is alone, on the database's own host
        return datetime.now(UTC) - CLOCK_STEP
    with connection.cursor() as cursor:
        cursor.execute(OLDEST_RUNNING)
        oldest: datetime = cursor.fetchone()[0]
    return oldest - CLOCK_STEP
