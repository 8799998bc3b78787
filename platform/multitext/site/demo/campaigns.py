"""Fill an empty site with a team, its projects and its pay, through the actions that people use."""

from decimal import Decimal

from django.conf import settings
from django.db import transaction

from multitext.accounts.actions import appoint_operator
from multitext.glossary.actions.terms import propose_term
from multitext.organizations.actions.members import change_member
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.models import Member, Organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.scopes import scope
from multitext.payroll.actions.booking import book
from multitext.payroll.actions.rates import set_rate
from multitext.payroll.models import Per
from multitext.site.data.home import private_file
from multitext.site.demo import projects, texts
from multitext.site.demo.systems import order_models
from multitext.site.demo.team import ACCOUNTS, SOURCES, enrol, give_passwords
from multitext.workflows.sync.messages import Kind

LEASES = 6  # so few that the first to sign in leaves work for the others
RATES = [(Kind.TRANSLATE, Per.WORD, Decimal("0.08")), (Kind.REVIEW, Per.SEGMENT, Decimal("0.25"))]


def prepare_demo() -> str:
    """Build the demo on its first run, and return its sign-ins."""
    sign_ins = private_file(settings.HOME / "sign-ins.txt")
    with transaction.atomic():
        if not Organization.objects.exists():
            with scope(create_organization("demo", name="Demo community").pk):
                team = {account: enrol(account) for account in ACCOUNTS}
                run_campaign([team[each] for each in ACCOUNTS if each.level is not None])
                order_models()
            appoint_operator("operator")
            sign_ins.write_text(give_passwords(team), encoding="utf-8")
    return sign_ins.read_text(encoding="utf-8")


def run_campaign(by_level: list[Member]) -> None:
    for kind, per, amount in RATES:
        set_rate(OPERATOR, kind, per, amount, "EUR")
    for language, source, target, note in texts.TERMS:
        pair = {"source_language": SOURCES[0], "target_language": language}
        propose_term(OPERATOR, **pair, source=source, target=target, note=note)
    projects.start_translations(by_level)
    projects.start_correction(by_level)
    projects.start_peer_validation(by_level)
    projects.raise_flag(by_level[0])
    projects.free_leases()
    for member in by_level:
        change_member(OPERATOR, member, translation_limit=LEASES, review_limit=LEASES)
    book()
