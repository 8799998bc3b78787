"""Match the names in a file to members. Accounts outside the organization are never looked at."""

import unicodedata
from collections import Counter

from multitext.organizations.models import Member


class Authors:
    def __init__(self) -> None:
        members = list(Member.objects.select_related("user"))
        # Addresses are not verified, so one that two members give names neither.
        uses = Counter(_key(member.user.email) for member in members)
        self._members = {
            key: member for member in members if (key := _key(member.user.email)) and uses[key] == 1
        } | {_key(member.user.username): member for member in members}

    def member(self, name: str) -> Member | None:
        return self._members.get(_key(name))

    def id_of(self, name: str) -> int | None:
        member = self.member(name)
        return member.pk if member else None


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
