"""Look through a project. A scan changes no segment: see `proposals` for that."""

from collections import Counter, defaultdict

from django.utils import timezone

from multitext.jobs.actions import Report
from multitext.jobs.titles import Title
from multitext.languages.wording import grouped, worded
from multitext.organizations.bulk import batches
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.oversight.actions.jobs import AT_ONCE, do
from multitext.oversight.models import LIFETIME, Fault, Proposal, Scan
from multitext.oversight.queries.segments import SEARCHED_AT_ONCE
from multitext.oversight.scanners.registry import scanner_of
from multitext.workflows.models import Project

PAGE = 500


def start_scan(
    by: Actor, project: Project, kind: str, report: Report | None = None, **options: object
) -> Scan:
    """The options are the fields of the kind's scanner."""
    require_role(by, Role.COORDINATOR)
    scan = Scan(project=project, kind=kind, options=options)
    segments = scanner_of(scan).segments()
    is_small = project.dataset.segment_count <= SEARCHED_AT_ONCE and not segments[AT_ONCE:].exists()
    scan.save()
    title = Title("Look through {project} ({number})", project=project.slug, number=scan.pk)
    do(by, run_scan, title, scan, is_small=is_small, report=report)
    return scan


def run_scan(report: Report, by: Actor, scan_id: int) -> dict[str, object]:
    scan = Scan.objects.get(pk=scan_id)
    scanner = scanner_of(scan)
    model = Fault if scan.kind == Scan.Kind.CHECK else Proposal
    if scan.state == Scan.State.SCANNING:
        model.objects.filter(scan=scan).delete()  # what an attempt that was cut short has left
        ids = list(scanner.segments().order_by("position").values_list("pk", flat=True))
        for number, page in enumerate(batches(ids, PAGE)):
            rows = list(scanner.examine(page))
            for row in rows:
                row.scan = scan
            model.objects.bulk_create(rows)  # type: ignore[arg-type]
            done = number * PAGE + len(page)
            report(
                done / len(ids),
                worded(
                    "{done} of {total} segments examined.",
                    done=grouped(done),
                    total=grouped(len(ids)),
                ),
            )
        scan.state, scan.counts = Scan.State.READY, _count_faults(scan)
        scan.save(update_fields=["state", "counts"])
    return {"scan": scan.pk}


def discard_old_scans() -> None:
    old = Scan.objects.filter(created_at__lt=timezone.now() - LIFETIME)
    for scan in old.exclude(job__isnull=False, job__finished_at=None):
        scan.delete()


def _count_faults(scan: Scan) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, findings in (
        Fault.objects.filter(scan=scan).values_list("name", "findings").iterator()
    ):
        fixes = sum(each["fix"] is not None for each in findings)
        counts[name].update(segments=1, findings=len(findings), fixes=fixes)
    return counts
