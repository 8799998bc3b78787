"""What a surveyed site holds, and the arguments that lead to it."""

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.db import connection

from benchmarks import seeded_campaign
from benchmarks.seeded_campaign import SOURCES, TARGET
from benchmarks.survey import inputs
from multitext.accounts.actions import set_password
from multitext.glossary.models import Dictionary
from multitext.jobs.models import Job
from multitext.organizations.models import Invitation, Token
from multitext.organizations.scopes import scope
from multitext.oversight.models import Scan
from multitext.payroll.actions.booking import book
from multitext.payroll.models import Rate
from multitext.reports.actions import tally_revisions
from multitext.site.demo import campaigns, team, texts
from multitext.spotchecks.models import Misfit
from multitext.workflows.models import HELD, Assignment, Comment, Project, Reservation, Suggestion
from tests.real.files import lines_of


def fill(tenant, corpora, copies):
    """Add the campaign, write its files, and return the arguments that lead to it."""
    with scope(tenant.organization.pk):
        set_password(tenant.owner.user, generate_totp_secret())
        TOTP.activate(tenant.translator.user, generate_totp_secret())
        Job.objects.filter(function="tests.jobs.crash").delete()  # `doctor` would find it waiting
        Project.objects.update(state="paused")  # so that the campaign's team is not given these
        found = _add_corpus(corpora, copies) if copies else _add_demo()
        Project.objects.exclude(slug="unstarted").update(state="active")
    do_chores(tenant)
    return found | {"source": SOURCES[0], "target": TARGET, "release": "v1"}


def _add_corpus(corpora, copies):
    seeded_campaign.seed_in_scope("seed", corpora, copies=copies)
    files = [corpora / "nllb-seed" / SOURCES[0]]
    files += [corpora / "nllb-seed-edits" / f"{TARGET}.v{n}" for n in (1, 4)]
    rows = list(zip(*map(lines_of, files), strict=True))
    inputs.write([seeded_campaign.nth(rows, n) for n in range(copies * len(rows))])
    return {"project": "seed", "dataset": "seed", "username": "translator-1", "least_count": 5}


def _add_demo():
    campaigns.run_campaign([team.enrol(each) for each in team.ACCOUNTS if each.level is not None])
    pairs = zip(texts.SENTENCES, texts.NKO, strict=False)
    inputs.write([(english, nko.rstrip("."), nko) for (english, _), nko in pairs])
    return {"project": "nko", "dataset": "daily-life", "username": "translator", "least_count": 1}


def do_chores(tenant):
    """What beat and autovacuum would have done by now."""
    with scope(tenant.organization.pk):
        book()
        tally_revisions()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def arguments(tenant, own):
    """Where the commands add rows, the newest one's."""
    rows = {
        "assignment": Assignment.objects.filter(HELD, project__slug=own["project"]),
        "dictionary": Dictionary.objects,
        "flag": Comment.objects,
        "invitation": Invitation.objects,
        "misfit": Misfit.objects,
        "rate": Rate.objects,
        "reservation": Reservation.objects,
        "scan": Scan.objects,
        "suggestion": Suggestion.objects,
        "token": Token.objects,
    }
    with scope(tenant.organization.pk):
        newest = {name: each.order_by("pk").last() for name, each in rows.items()}
    ids = {name: row.pk for name, row in newest.items() if row}
    place = {"position": held.position} if (held := newest["assignment"]) else {}
    return tenant.arguments | own | ids | place
