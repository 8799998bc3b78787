from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils import timezone

from multitext.jobs.actions import Report
from multitext.jobs.models import UNFINISHED, Job
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.organizations.locks import lock_organization
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.organizations.queries import organization_in_scope
from multitext.reports.analysis import analyse, last_revision
from multitext.reports.ledger import COUNTS, Ledger
from multitext.reports.models import Analysis, Tally
from multitext.workflows.commits import last_settled_revision
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named

MIN_BATCH, MAX_BATCH = 1_000, 50_000


def tally_revisions() -> None:
    """Add up the revisions that have gathered, so that pages need not read them again."""
    organization = organization_in_scope()
    projects = list(Project.objects.only("pk"))
    if (outdated := Tally.objects.exclude(time_zone=organization.time_zone)).exists():
        outdated.delete()
    while up_to := _end_of_batch(ledger := Ledger(organization, projects)):
        groups = ledger.untallied.filter(pk__lte=up_to)
        tallies = [
            Tally(time_zone=organization.time_zone, up_to=up_to, **group)
            for group in groups.values("project_id", "author_id", "round", "day").annotate(**COUNTS)
        ]
        with transaction.atomic():
            lock_organization()
            if Ledger(organization, projects).up_to == ledger.up_to:  # else another worker has it
                Tally.objects.bulk_create(tallies)


def _end_of_batch(ledger: Ledger) -> int | None:
    if not ledger.untallied[MIN_BATCH - 1 :].exists():
        return None
    settled = ledger.untallied.filter(pk__lte=last_settled_revision())
    batch = list(settled.order_by("pk").values_list("pk", flat=True)[:MAX_BATCH])
    return batch[-1] if len(batch) >= MIN_BATCH else None


def request_analysis(by: Actor, project: Project, page: str = "") -> Job:
    """`page` is where the job's progress leads once it is done."""
    require_role(by, Role.COORDINATOR)
    name = Title("Analyse the reviews of {project}", project=project.slug)
    # Whoever asked first, it is the same analysis.
    under_way = Job.objects.filter(UNFINISHED, name=str(name)).first()
    function, arguments = f"{__name__}.store_analysis", {"slug": project.slug}
    return under_way or start(by, name, function, arguments, page=page)


def store_analysis(report: Report, by: Actor, slug: str) -> dict[str, Any]:
    """The job. Until it ends, pages show the analysis before it."""
    require_role(by, Role.COORDINATOR)
    project = project_named(slug)
    made = {"made_at": timezone.now(), "up_to": last_revision(project)}
    findings = asdict(analyse(project, report))
    Analysis.objects.update_or_create(project=project, defaults={"findings": findings, **made})
    return {"project": slug}
