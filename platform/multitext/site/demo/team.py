"""The demo's accounts."""

import secrets
from typing import NamedTuple

from multitext.accounts.actions import set_password
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import OPERATOR

SOURCES = ["eng_Latn", "fra_Latn"]
NKO, SPANISH = TARGETS = ["nqo_Nkoo", "spa_Latn"]


class Account(NamedTuple):
    username: str
    purpose: str
    level: int | None = None
    role: str = Role.TRANSLATOR


ACCOUNTS = [
    Account("translator", "translates", level=0),
    Account("reviewer1", "does the first reviews", level=1),
    Account("reviewer2", "does the second reviews", level=2),
    Account("reviewer3", "does the third reviews, after reading the guidelines", level=3),
    Account("coordinator", "runs the projects, and pays the team", role=Role.COORDINATOR),
    Account("operator", "owns the organization, and runs the site at /admin/", role=Role.OWNER),
]


def enrol(account: Account) -> Member:
    member = add_member(OPERATOR, account.username, role=account.role)
    if account.level is not None:
        for target in TARGETS:
            qualify(OPERATOR, member, target, verifier_level=account.level, sources=SOURCES)
    return member


def give_passwords(team: dict[Account, Member]) -> str:
    """Return the table of sign-ins."""
    lines = [f"{'Username':<13}{'Password':<16}Who"]
    for account, member in team.items():
        password = "-".join(secrets.token_hex(2) for _ in range(3))
        set_password(member.user, password)
        lines.append(f"{account.username:<13}{password:<16}{account.purpose}")
    return "\n".join(lines)
