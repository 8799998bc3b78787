"""What metrics cost a sync, and a scrape.

python -m scripts.services python -m benchmarks.metrics
"""

import time
import timeit

from benchmarks.sites import start_django

start_django()

from django.db import connection  # noqa: E402
from prometheus_client import generate_latest  # noqa: E402

from multitext.site.monitoring.metrics import SiteCollector  # noqa: E402
from multitext.site.monitoring.sync_times import observe  # noqa: E402

# A million waiting rounds and 25,000 leases of 500 members. A scrape joins no other table.
ASSIGNMENTS = """
    INSERT INTO workflows_assignment
        (organization_id, project_id, segment_id, round, position, holder_id, expires_at)
    SELECT n % 100, n % 100, n, n % 4, n,
        CASE WHEN n % 41 = 0 THEN n % 500 END, CASE WHEN n % 41 = 0 THEN now() END
    FROM generate_series(1, 1025000) AS n
"""

with connection.cursor() as cursor:
    cursor.execute("SET session_replication_role = replica")  # no foreign keys
    cursor.execute(ASSIGNMENTS)
    cursor.execute("VACUUM ANALYZE workflows_assignment")
counting = timeit.timeit(lambda: observe(200, 0.02), timer=time.process_time, number=100_000)
print(f"Counting a sync: {counting * 10:.1f} µs of CPU")
for name in ("A scrape that counts the waiting rounds", "Any other scrape"):
    print(
        f"{name}: {timeit.timeit(lambda: generate_latest(SiteCollector()), number=1) * 1000:.0f} ms"
    )
