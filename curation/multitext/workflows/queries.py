from collections import defaultdict
from collections.abc import Collection, Hashable
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from multitext.errors import NotFoundError
from multitext.languages.wording import worded
from multitext.organizations.compiled import compiled
from multitext.organizations.models import Member, Qualification
from multitext.organizations.queries import available_qualifications, members
from multitext.workflows.history import History
from multitext.workflows.models import (
    HELD,
    LEASED,
    WAITING,
    Assignment,
    PastHolder,
    Project,
    Reservation,
    Seat,
)
from multitext.workflows.staffing import NO_REVIEWS, Skill, Staffing, staffing_for

BY_PRIORITY = ("-priority", "pk")


def projects() -> QuerySet[Project]:
    return Project.objects.select_related("dataset").order_by(*BY_PRIORITY)


def project_named(slug: str) -> Project:
    if project := projects().filter(slug=slug).first():
        return project
    raise NotFoundError(worded("There is no project named {slug}.", slug=slug))


def team_of(project: Project) -> QuerySet[Member]:
    """Those named in it. Unless it `has_team`, it is also open to all who are not volunteers."""
    return members().filter(pk__in=project.seats.values("member"))


def projects_of(member: Member) -> QuerySet[Project]:
    """Those that let the member in, whatever their languages."""
    named = Q(pk__in=Seat.objects.filter(member=member).values("project"))
    return projects().filter(named if member.is_volunteer else named | Q(has_team=False))


def acknowledged_by(project: Project) -> QuerySet[Member]:
    """Those who have acknowledged the guidelines as they now stand."""
    current = project.acknowledgements.filter(version=project.guidelines_version)
    return members().filter(pk__in=current.values("member"))


def reservations(now: datetime) -> QuerySet[Reservation]:
    """Those still in force."""
    return Reservation.objects.filter(deadline__gt=now).order_by("first_position")


def reservation_numbered(pk: int) -> Reservation:
    if batch := Reservation.objects.filter(pk=pk).first():
        return batch
    raise NotFoundError(f"There is no reservation {pk}.")


def waiting() -> QuerySet[Assignment]:
    return Assignment.objects.filter(WAITING)


def available(now: datetime) -> QuerySet[Assignment]:
    """Waiting assignments whose last author's time to amend has passed."""
    return waiting().exclude(grace_ends_at__gt=now)


def leased() -> QuerySet[Assignment]:
    """Expired leases are among them until they are released."""
    return Assignment.objects.filter(LEASED, HELD)


def skips_by(member: Member | int) -> QuerySet[PastHolder]:
    return PastHolder.objects.filter(member=member, reason=PastHolder.Reason.SKIPPED)


class Roster:
    """An organization's projects and teams, read once for the length of a transaction."""

    def __init__(self) -> None:
        found = _projects_without_guidelines()
        self.projects = {project.pk: project for project in found}
        teams, self._volunteers = defaultdict(set), set()
        rows = _skills()
        for language, member_id, level, translates, reviews, translations, is_volunteer in rows:
            # A member who may hold none of a kind of work cannot be counted on for it.
            skill = Skill(level if reviews else NO_REVIEWS, translates and translations > 0)
            teams[language].add((member_id, skill))
            if is_volunteer:
                self._volunteers.add(member_id)
        self._teams = {language: frozenset(team) for language, team in teams.items()}
        self._staffings: dict[int, Staffing] = {}
        self._seats = _seats_in([each for each in found if each.has_team or self._volunteers])
        self.reservations = _reservations_in(self.projects.values())

    def staffing(self, project: Project) -> Staffing:
        if project.pk not in self._staffings:
            self._staffings[project.pk] = self._staff(project)
        return self._staffings[project.pk]

    def _staff(self, project: Project) -> Staffing:
        team = self._teams.get(project.target, frozenset())
        needing_seats = dict(team).keys() if project.has_team else self._volunteers
        if outsiders := needing_seats - self._seats[project.pk]:
            team = frozenset(entry for entry in team if entry[0] not in outsiders)
        return staffing_for(project.rules, team, members_may_return=project.members_may_return)

    def terms_of(self, project: Project) -> Hashable:
        """All that decides who may take which of a project's waiting rounds."""
        batches = tuple((b.member_id, b.in_range) for b in self.reservations[project.pk])
        return self.staffing(project).terms, batches

    def reserved_from(
        self, member_id: int, project: Project, position: int, history: History
    ) -> Reservation | None:
        """The batch that keeps a round from a member: another's, who may do that round."""
        for batch in self.reservations[project.pk]:
            if batch.holds(position) and batch.member_id != member_id:
                return None if self.staffing(project).obstacle(batch.member_id, history) else batch
        return None


@compiled
def _projects_without_guidelines() -> QuerySet[Project]:
    return Project.objects.defer("guidelines").order_by(*BY_PRIORITY)


@compiled
def _skills() -> QuerySet[Qualification, tuple[str, int, int, bool, int, int, bool]]:
    return available_qualifications().values_list(
        "language",
        "member",
        "verifier_level",
        "translates",
        "member__review_limit",
        "member__translation_limit",
        "member__is_volunteer",
    )


def _seats_in(projects: Collection[Project]) -> dict[int, set[int]]:
    seats = defaultdict(set)
    if projects:
        for pk, member_id in Seat.objects.filter(project__in=projects).values_list(
            "project", "member"
        ):
            seats[pk].add(member_id)
    return seats


def _reservations_in(projects: Collection[Project]) -> dict[int, list[Reservation]]:
    now, batches = timezone.now(), defaultdict(list)
    if reserved := [each for each in projects if (each.reserved_until or now) > now]:
        for batch in reservations(now).filter(project__in=reserved):
            batches[batch.project_id].append(batch)
    return batches
