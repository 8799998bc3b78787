from datetime import date, datetime
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import RefusalError
from multitext.organizations.audit import record
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Member, Role
from multitext.organizations.permissions import Actor, require_role
from multitext.payroll.actions.booking import PAGES_PER_REQUEST, book
from multitext.payroll.actions.pieces import locked
from multitext.payroll.models import Line, Per, Piece, Rate, Tally
from multitext.payroll.money import exact
from multitext.payroll.months import Calendar
from multitext.payroll.sources import Sources
from multitext.workflows.models import Project
from multitext.workflows.sync.messages import Kind

YEARS = range(2000, 3000)


def set_rate(
    by: Actor,
    kind: str,
    per: str,
    amount: Decimal,
    currency: str,
    *,
    round: int | None = None,
    project: Project | None = None,
    member: Member | None = None,
    start: date | None = None,
) -> Rate:
    """Without a start, it applies from now, and the first of its kind to all open months."""
    require_role(by, Role.COORDINATOR)
    if round is not None and kind != Kind.REVIEW:
        raise ValidationError({"round": _("Only reviews have rounds.")})
    if start and start.year not in YEARS:
        raise ValidationError({"start": _("Give a date between the years 2000 and 2999.")})
    with locked():
        rate = Rate(kind=kind, round=round, project=project, member=member, per=per, amount=amount)
        save_changes(rate, {"currency": currency.upper(), "starts_at": _start(kind, start)})
        record(by, "pay.rate", gettext_noop("Set a rate of %(amount)s"), **_details(rate))
    book(PAGES_PER_REQUEST)
    return rate


def _start(kind: str, day: date | None) -> datetime | None:
    if day:
        return Calendar().start_of(day)
    return timezone.now() if Rate.objects.filter(kind=kind).exists() else Calendar().open_since


@locked()
def delete_rate(by: Actor, rate: Rate) -> None:
    """For a mistake: its work is priced as if it had never been set."""
    require_role(by, Role.COORDINATOR)
    record(by, "pay.delete_rate", gettext_noop("Deleted a rate of %(amount)s"), **_details(rate))
    Rate.objects.filter(pk=rate.pk).delete()


def _details(rate: Rate) -> dict[str, object]:
    details = {
        "amount": f"{exact(rate.amount, rate.currency)} {rate.currency}",
        "kind": rate.kind,
        "per": rate.per,
        "round": rate.round,
        "project": rate.project and rate.project.slug,
        "username": rate.member and str(rate.member),
        "starts_at": rate.starts_at,
    }
    return {name: value for name, value in details.items() if value is not None}


def count_words_in(by: Actor, project: Project, language: str) -> None:
    """Count a project's work in this language. The same one again fills in missing counts."""
    require_role(by, Role.COORDINATOR)
    with locked():
        sources = Sources()
        basis, columns = sources.bases[project.pk], sources.columns_of(project)
        if language not in columns:
            raise RefusalError(_("Choose one of the project’s source languages."))
        tallies = Tally.objects.filter(project=project)
        if language == basis.language:
            tallies = tallies.filter(words=None)
        elif not Line.objects.filter(project=project, per=Per.WORD, price__isnull=False).exists():
            unpaid = Piece.objects.filter(tally=None)
            unpaid.filter(revision__project=project).update(words=None)
            unpaid.filter(suggestion__assignment__project=project).update(words=None)
        elif basis.column:
            raise RefusalError(_("A closed month has paid for words in the present language."))
        else:
            tallies = tallies.filter(words=None)  # its language is gone, but its counts stand
        tallies.update(needs_recount=True)
        save_changes(basis, {"language": language, "column": columns[language]})
        message = gettext_noop("Counted the words of %(project)s in %(language)s")
        record(by, "pay.language", message, project=project.slug, language=language)
    book(PAGES_PER_REQUEST)
