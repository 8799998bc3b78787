"""Do small work during the request, and leave the rest to a job."""

from collections.abc import Callable

from django.urls import reverse

from multitext.jobs.actions import Report
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.permissions import Actor
from multitext.oversight.models import Scan

AT_ONCE = 100
"""The most segments that a request examines or changes."""

Work = Callable[[Report, Actor, int], dict[str, object]]


def do(
    by: Actor, work: Work, title: Title, scan: Scan, *, is_small: bool, report: Report | None
) -> None:
    """With a `report`, the caller waits for work of any size, as a command does."""
    if report or is_small:
        work(report or (lambda progress, message: None), by, scan.pk)
    else:
        function = f"{work.__module__}.{work.__name__}"
        page = reverse("web:scan", args=[scan.organization.slug, scan.project.slug, scan.pk])
        job = start(by, title, function, {"scan_id": scan.pk}, page=page)
        Scan.objects.filter(pk=scan.pk).update(job=job)
    scan.refresh_from_db()
