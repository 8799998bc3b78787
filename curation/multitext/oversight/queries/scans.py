from django.db.models import Count, QuerySet

from multitext.errors import NotFoundError
from multitext.languages.wording import worded
from multitext.oversight.models import Fault, Proposal, Scan
from multitext.workflows.models import Project


def scan_numbered(project: Project, number: int) -> Scan:
    if scan := project.scans.select_related("job").filter(pk=number).first():
        return scan
    raise NotFoundError(
        worded(
            "{project} has no scan {number}. A scan is kept for a week.",
            project=project.slug,
            number=number,
        )
    )


def tally_of(scan: Scan) -> dict[str, int]:
    """How many proposals have each status, if any do."""
    counts = dict(Proposal.objects.filter(scan=scan).values_list("status").annotate(Count("pk")))
    return {status: counts[status] for status in Proposal.Status.values if status in counts}


def proposals_of(scan: Scan, *statuses: str) -> QuerySet[Proposal]:
    found = Proposal.objects.filter(scan=scan).select_related("revision__segment").order_by("pk")
    return found.filter(status__in=statuses) if statuses else found


def faults_of(scan: Scan, check: str = "") -> QuerySet[Fault]:
    found = Fault.objects.filter(scan=scan).select_related("revision__segment").order_by("pk")
    return found.filter(name=check) if check else found


def latest_scans(project: Project, kind: str) -> QuerySet[Scan]:
    return project.scans.filter(kind=kind).order_by("-pk")[:5]
