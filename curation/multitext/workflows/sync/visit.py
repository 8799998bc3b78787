from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.db.models import QuerySet
from django.utils import timezone

from multitext.organizations.compiled import compiled
from multitext.organizations.models import Member, Qualification
from multitext.workflows.queries import Roster


@dataclass(frozen=True)
class Visit:
    """What every step of one sync shares: who, when, and with which team."""

    member: Member
    qualifications: dict[str, Qualification]
    roster: Roster
    now: datetime

    @classmethod
    def by(cls, member: Member) -> Self:
        qualifications = {q.language: q for q in _qualifications(member=member.pk)}
        return cls(member, qualifications, Roster(), timezone.now())


@compiled
def _qualifications(*, member: int) -> QuerySet[Qualification]:
    return Qualification.objects.filter(member=member)
