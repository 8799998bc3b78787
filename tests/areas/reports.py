from django.utils import timezone

from multitext.reports.models import Analysis, Tally
from tests.calls import COORDINATOR, TRANSLATOR

CALLS = [
    (COORDINATOR, "GET", "reports/status/", {"project": ""}),
    (COORDINATOR, "GET", "reports/dashboard/{project}/", None),
    (COORDINATOR, "GET", "reports/edits/{project}/", None),
    (COORDINATOR, "GET", "reports/analysis/{project}/", None),
    (COORDINATOR, "POST", "reports/analysis/{project}/", None),
    (TRANSLATOR, "GET", "reports/work/", {"month": ""}),
]


def fill(tenant):
    project, now = tenant.campaign.project, timezone.now()
    nothing = {"up_to": 0, "round": 0, "submitted": 0, "work": 0, "written": 0}
    Tally.objects.create(
        project=project, author=tenant.translator, time_zone="UTC", day=now.date(), **nothing
    )
    Analysis.objects.create(project=project, findings={}, up_to=0, made_at=now)
    return {}
