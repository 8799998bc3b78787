from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.utils import timezone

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
        qualifications = {q.language: q for q in Qualification.objects.filter(member=member)}
        return cls(member, qualifications, Roster(), timezone.now())
