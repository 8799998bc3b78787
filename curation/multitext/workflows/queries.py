from collections import defaultdict
from datetime import datetime

from django.db.models import QuerySet

from multitext.errors import NotFoundError
from multitext.organizations.models import Member
from multitext.organizations.queries import available_qualifications
from multitext.workflows.models import LEASED, WAITING, Assignment, PastHolder, Project
from multitext.workflows.staffing import Skill, Staffing, staffing_for

BY_PRIORITY = ("-priority", "pk")


def projects() -> QuerySet[Project]:
    return Project.objects.select_related("dataset").order_by(*BY_PRIORITY)


def project_named(slug: str) -> Project:
    if project := projects().filter(slug=slug).first():
        return project
    raise NotFoundError(f"There is no project named {slug}.")


def waiting() -> QuerySet[Assignment]:
    return Assignment.objects.filter(WAITING)


def available(now: datetime) -> QuerySet[Assignment]:
    """Waiting assignments whose last author's time to amend has passed."""
    return waiting().exclude(grace_ends_at__gt=now)


def leased() -> QuerySet[Assignment]:
    """Expired leases are among them until they are released."""
    return Assignment.objects.filter(LEASED)


def skips_by(member: Member) -> QuerySet[PastHolder]:
    return PastHolder.objects.filter(member=member, reason=PastHolder.Reason.SKIPPED)


class Roster:
    """An organization's projects and teams, read once for the length of a transaction."""

    def __init__(self) -> None:
        found = Project.objects.defer("guidelines").order_by(*BY_PRIORITY)
        self.projects = {project.pk: project for project in found}
        teams = defaultdict(set)
        rows = available_qualifications().values_list(
            "language",
            "member",
            "verifier_level",
            "translates",
            "member__review_limit",
            "member__translation_limit",
        )
        for language, member_id, level, translates, reviews, translations in rows:
            # A member who may hold none of a kind of work cannot be counted on for it.
            skill = Skill(level if reviews else 0, translates and translations > 0)
            teams[language].add((member_id, skill))
        self._teams = {language: frozenset(team) for language, team in teams.items()}

    def staffing(self, project: Project) -> Staffing:
        team = self._teams.get(project.target, frozenset())
        return staffing_for(project.rules, team, members_may_return=project.members_may_return)
