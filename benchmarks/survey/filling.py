"""What a surveyed site holds, and the files that its commands are given."""

from pathlib import Path

from django.db import connection

from benchmarks import seeded_campaign
from benchmarks.population import NKO, sentences
from benchmarks.seeded_campaign import SOURCES, TARGET
from multitext.glossary.models import Dictionary
from multitext.organizations.models import Invitation, Token
from multitext.organizations.scopes import scope
from multitext.oversight.models import Scan
from multitext.payroll.actions.booking import book
from multitext.payroll.models import Rate
from multitext.reports.actions import tally_revisions
from multitext.site.demo import campaigns, team, texts
from multitext.workflows.models import Comment, Project, Reservation, Suggestion
from tests.real.files import lines_of

FEW = 200
NEWEST = {
    "dictionary": Dictionary,
    "flag": Comment,
    "invitation": Invitation,
    "rate": Rate,
    "reservation": Reservation,
    "scan": Scan,
    "suggestion": Suggestion,
    "token": Token,
}


def fill(tenant, corpora, copies):
    """Return the arguments that lead to the campaign."""
    with scope(tenant.organization.pk):
        Project.objects.update(state="paused")  # so that the campaign's team is not given these
        if copies:
            seeded_campaign.seed_in_scope("seed", corpora, copies=copies)
            files = [corpora / "nllb-seed" / SOURCES[0]]
            files += [corpora / "nllb-seed-edits" / f"{TARGET}.v{n}" for n in (1, 4)]
            rows = list(zip(*map(lines_of, files), strict=True))
            _write([seeded_campaign.nth(rows, n) for n in range(copies * len(rows))])
            found = {"project": "seed", "dataset": "seed", "username": "translator-1"}
        else:
            members = [team.enrol(each) for each in team.ACCOUNTS if each.level is not None]
            campaigns._run_campaign(members)
            pairs = zip(texts.SENTENCES, texts.NKO, strict=False)
            _write([(english, nko.rstrip("."), nko) for (english, _), nko in pairs])
            found = {"project": "nko", "dataset": "daily-life", "username": "translator"}
        Project.objects.update(state="active")
    do_chores(tenant)
    return found | {"source": SOURCES[0], "target": TARGET, "position": 3, "release": "v1"}


def do_chores(tenant):
    """What beat and autovacuum would have done by now."""
    with scope(tenant.organization.pk):
        book()
        tally_revisions()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def arguments(tenant, own):
    with scope(tenant.organization.pk):
        newest = {name: model.objects.order_by("pk").last() for name, model in NEWEST.items()}
    return tenant.arguments | own | {name: row.pk for name, row in newest.items() if row}


def _write(rows):
    sources, targets, edited = zip(*rows, strict=True)
    for name, lines in {
        SOURCES[0]: sources,
        TARGET: targets,
        f"edited/{TARGET}": edited,
        "edited/bam_Nkoo": edited,
        f"words/{SOURCES[0]}": sentences(FEW),
        f"words/{TARGET}": sentences(FEW, NKO),
        f"test/{SOURCES[0]}": sentences(FEW, seed=1),
        f"test/{TARGET}": sentences(FEW, NKO, seed=1),
        "titles.tsv": ["title", *(f"Article {n // 20}" for n in range(len(rows)))],
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
