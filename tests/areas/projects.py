from datetime import timedelta

from django.utils import timezone

from multitext.workflows.models import Acknowledgement, ErrorType, Reservation, Seat
from tests.calls import COORDINATOR, TRANSLATOR
from tests.campaign import TARGET

BATCH = {
    "member": "nko-translator",
    "first_position": 2,
    "last_position": 3,
    "deadline": "2999-01-01T00:00:00Z",
}
CALLS = [
    (TRANSLATOR, "POST", "sync/", {"actions": [], "holding": []}),
    (COORDINATOR, "GET", "projects/", None),
    (COORDINATOR, "POST", "projects/", {"slug": "new", "dataset": "unused", "target": TARGET}),
    (COORDINATOR, "GET", "projects/{project}/", None),
    (COORDINATOR, "PATCH", "projects/{project}/", {"priority": 1, "lease_seconds": 60}),
    (COORDINATOR, "DELETE", "projects/{project}/", None),
    (COORDINATOR, "GET", "projects/{project}/export/", {"format": "csv", "with_sources": True}),
    (COORDINATOR, "GET", "projects/{project}/team/", None),
    (COORDINATOR, "PUT", "projects/{project}/team/", {"members": []}),
    (COORDINATOR, "GET", "projects/{project}/reservations/", None),
    (COORDINATOR, "POST", "projects/{project}/reservations/", BATCH),
    (COORDINATOR, "DELETE", "reservations/{reservation}/", None),
    (COORDINATOR, "GET", "error-types/", None),
    (COORDINATOR, "PUT", "error-types/", {"names": ["spelling", "word order"]}),
]


def fill(tenant):
    project, member, now = tenant.campaign.project, tenant.translator, timezone.now()
    # Rows that change nothing in the queue, which the other areas use.
    Seat.objects.create(project=project, member=member)
    Acknowledgement.objects.create(project=project, member=member, version="0", created_at=now)
    ErrorType.objects.create(name=f"{tenant.slug}-error", position=0)
    batch = Reservation.objects.create(
        project=project,
        member=member,
        first_position=1,
        last_position=1,
        deadline=now + timedelta(days=1),
    )
    return {"reservation": batch.pk}
