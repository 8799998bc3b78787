"""What a device must know about a project, beyond its leases. Most projects need no query."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef

from multitext.workflows.error_types import error_types
from multitext.workflows.models import Acknowledgement, Project
from multitext.workflows.sync.pairs import may_contribute, pair_columns
from multitext.workflows.sync.sources import fallback_languages
from multitext.workflows.sync.visit import Visit


@dataclass
class Brief:
    guidelines: str = ""
    """Only until the member has acknowledged them."""
    guidelines_version: str = ""
    error_types: list[str] = field(default_factory=list)
    pair_languages: list[str] = field(default_factory=list)
    """The languages from which the member may bring pairs of their own."""


def briefs_for(visit: Visit, held: Collection[int]) -> dict[Project, Brief]:
    """Given the ids of the projects in which the member holds work."""
    briefs: dict[Project, Brief] = defaultdict(Brief)
    projects, member_id = visit.roster.projects.values(), visit.member.pk
    theirs = [p for p in projects if p.is_active and visit.roster.staffing(p).rounds_of(member_id)]

    if corrections := [project for project in theirs if project.rules.corrects]:
        names = error_types()
        for project in corrections:
            briefs[project].error_types = names

    # A pair would become the last segment, which a range that ends earlier never hands out.
    inviting = [p for p in theirs if may_contribute(visit, p) and not p.last_position]
    for project, languages in _pair_languages(visit, inviting).items():
        briefs[project].pair_languages = languages

    guided = [p.pk for p in theirs if p.guidelines_version and (p.pk in held or p in inviting)]
    for pk, text, version in _unread_guidelines(visit, guided):
        brief = briefs[visit.roster.projects[pk]]
        brief.guidelines, brief.guidelines_version = text, version
    return briefs


def _pair_languages(visit: Visit, projects: Collection[Project]) -> dict[Project, list[str]]:
    if not projects:
        return {}
    columns = list(pair_columns(projects).values_list("dataset", "language"))

    def offered(project: Project) -> list[str]:
        present = [code for dataset_id, code in columns if dataset_id == project.dataset_id]
        read = visit.qualifications[project.target].sources
        chosen = [code for code in read if code in present and code != project.target]
        return chosen or fallback_languages(present, project.target)

    return {project: offered(project) for project in projects}


def _unread_guidelines(visit: Visit, project_ids: Collection[int]) -> list[tuple[int, str, str]]:
    if not project_ids:
        return []
    acknowledged = Acknowledgement.objects.filter(
        member=visit.member, project=OuterRef("pk"), version=OuterRef("guidelines_version")
    )
    unread = Project.objects.filter(~Exists(acknowledged), pk__in=project_ids)
    return list(unread.values_list("pk", "guidelines", "guidelines_version"))
