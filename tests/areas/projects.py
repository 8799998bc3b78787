from tests.calls import COORDINATOR, TRANSLATOR
from tests.campaign import TARGET

CALLS = [
    (TRANSLATOR, "POST", "sync/", {"actions": [], "holding": []}),
    (COORDINATOR, "GET", "projects/", None),
    (COORDINATOR, "POST", "projects/", {"slug": "new", "dataset": "unused", "target": TARGET}),
    (COORDINATOR, "GET", "projects/{project}/", None),
    (COORDINATOR, "PATCH", "projects/{project}/", {"priority": 1, "lease_seconds": 60}),
    (COORDINATOR, "DELETE", "projects/{project}/", None),
    (COORDINATOR, "GET", "projects/{project}/export/", {"format": "csv", "with_sources": True}),
]
