"""Fill an empty site with a team and two projects, through the same actions that people use."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple
from uuid import uuid4

from django.conf import settings
from django.db import transaction

from multitext.accounts.actions import appoint_operator, set_password
from multitext.datasets.actions import import_dataset
from multitext.formats.table import Row, Table
from multitext.glossary.actions.terms import propose_term
from multitext.organizations.actions.members import add_member, change_member, qualify
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.models import Member, Organization, Role
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.site.demo import texts
from multitext.site.home import private_file
from multitext.workflows.actions.projects import create_project
from multitext.workflows.actions.releases import withdraw
from multitext.workflows.models import Assignment
from multitext.workflows.sync.exchange import sync
from multitext.workflows.sync.messages import Action, ActionType

SOURCES = ["eng_Latn", "fra_Latn"]
LEASES = 6  # so few that the first to sign in leaves work for the others
SUBMITTED_BY_ROUND = (12, 8, 5, 1)


class Account(NamedTuple):
    username: str
    purpose: str
    level: int | None = None
    role: str = Role.TRANSLATOR


ACCOUNTS = [
    Account("translator", "translates", level=0),
    Account("reviewer1", "does the first reviews", level=1),
    Account("reviewer2", "does the second reviews", level=2),
    Account("reviewer3", "does the third reviews", level=3),
    Account("coordinator", "reads the reports and exports", role=Role.COORDINATOR),
    Account("operator", "runs the site, at /admin/", role=Role.OWNER),
]
PROJECTS = [
    ("nko", "English to Nko", "nqo_Nkoo", texts.NKO),
    ("spanish", "English to Spanish", "spa_Latn", texts.SPANISH),
]


def prepare_demo() -> str:
    """Build the demo on its first run, and return its sign-ins."""
    sign_ins = private_file(settings.HOME / "sign-ins.txt")
    with transaction.atomic():
        if not Organization.objects.exists():
            with scope(create_organization("demo", name="Demo community").pk):
                team = {account: _enrol(account) for account in ACCOUNTS}
                _start_projects([team[each] for each in ACCOUNTS if each.level is not None])
                _agree_on_terms()
            appoint_operator("operator")
            sign_ins.write_text(_give_passwords(team), encoding="utf-8")
    return sign_ins.read_text(encoding="utf-8")


def _enrol(account: Account) -> Member:
    member = add_member(OPERATOR, account.username, role=account.role)
    if account.level is not None:
        for _, _, target, _ in PROJECTS:
            qualify(OPERATOR, member, target, verifier_level=account.level, sources=SOURCES)
    return member


def _start_projects(by_level: Sequence[Member]) -> None:
    rows = [Row(str(number), pair) for number, pair in enumerate(texts.SENTENCES, 1)]
    dataset = import_dataset(OPERATOR, "daily-life", Table(SOURCES, rows), name="Daily life")
    for slug, name, target, translations in PROJECTS:
        create_project(
            OPERATOR, slug, dataset, target, name=name, grace_seconds=0, guidelines=texts.GUIDELINES
        )
        for round, member in enumerate(by_level):
            _work(member, slug, round, translations)
    for member in by_level:
        change_member(OPERATOR, member, translation_limit=LEASES, review_limit=LEASES)


def _agree_on_terms() -> None:
    for language, source, target, note in texts.TERMS:
        pair = {"source_language": SOURCES[0], "target_language": language}
        propose_term(OPERATOR, **pair, source=source, target=target, note=note)


def _work(member: Member, project: str, round: int, translations: Sequence[str]) -> None:
    """Submit the first segments of a round. Every other translation lacks its full stop."""
    actions = []
    for lease in sync(member).leases:
        assignment = lease.assignment
        is_due = (lease.project.slug, assignment.round) == (project, round)
        if is_due and assignment.position <= SUBMITTED_BY_ROUND[round]:
            text = translations[assignment.position - 1]
            typed = text[:-1] if round == 0 and assignment.position % 2 else text
            actions.append(Action(str(uuid4()), ActionType.SUBMIT, assignment.pk, typed))
    sync(member, actions)
    withdraw(OPERATOR, Assignment.objects.all())


def _give_passwords(team: dict[Account, Member]) -> str:
    lines = [f"{'Username':<13}{'Password':<16}Who"]
    for account, member in team.items():
        password = "-".join(secrets.token_hex(2) for _ in range(3))
        set_password(member.user, password)
        lines.append(f"{account.username:<13}{password:<16}{account.purpose}")
    return "\n".join(lines)
