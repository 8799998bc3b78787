"""Apply what a scan has proposed, exactly as it was previewed."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.jobs.actions import Report
from multitext.jobs.titles import Title
from multitext.languages.wording import grouped, worded
from multitext.organizations.audit import record
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.oversight.actions.jobs import AT_ONCE, do
from multitext.oversight.actions.segments import require_power_to_change
from multitext.oversight.models import Proposal, Scan
from multitext.oversight.queries.scans import proposals_of, tally_of
from multitext.oversight.scanners.registry import scanner_of
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.history import decode
from multitext.workflows.models import Revision
from multitext.workflows.versions import Versions

Status = Proposal.Status

PAGE = 200
"""Segments in one transaction, during which SQLite keeps every sync waiting."""


@transaction.atomic
def choose_proposals(
    by: Actor, scan: Scan, *, exclude: Collection[int] = (), include: Collection[int] = ()
) -> None:
    """Leave some proposals out, and take back in some that were left out."""
    require_role(by, Role.COORDINATOR)
    if _locked(scan).state != Scan.State.READY:
        raise RefusalError(_("This preview is not ready, or has been applied already."))
    proposals_of(scan, Status.PENDING).filter(pk__in=exclude).update(status=Status.EXCLUDED)
    proposals_of(scan, Status.EXCLUDED).filter(pk__in=include).update(status=Status.PENDING)


def apply_scan(by: Actor, scan: Scan, report: Report | None = None) -> None:
    """Asking again changes nothing twice, and finishes what a failure has left undone."""
    require_power_to_change(by, scan.project)
    pending = proposals_of(scan, Status.PENDING)
    with transaction.atomic():
        if _locked(scan).state == Scan.State.SCANNING:
            raise RefusalError(_("This preview is not ready, or has been applied already."))
        if scan.state == Scan.State.READY:
            if not (pending.exists() and (logged := scanner_of(scan).logged_as())):
                raise RefusalError(_("There is nothing to change."))
            message, details = logged
            action, slug = f"segment.{scan.kind}", scan.project.slug
            scan.event = record(by, action, message, project=slug, **details)
            scan.state = Scan.State.APPLYING
            scan.save(update_fields=["state", "event"])
    title = Title(
        "Change segments of {project} ({number})", project=scan.project.slug, number=scan.pk
    )
    is_small = not pending[AT_ONCE:].exists()
    do(by, apply_pending, title, scan, is_small=is_small, report=report)


def apply_pending(report: Report, by: Actor, scan_id: int) -> dict[str, object]:
    scan = Scan.objects.get(pk=scan_id)
    origin, pending = scanner_of(scan).origin, proposals_of(scan, Status.PENDING)
    done, total = 0, pending.count()
    while count := _apply_page(scan, origin):
        done += count
        report(
            done / total,
            worded("{done} of {total} segments done.", done=grouped(done), total=grouped(total)),
        )
    Scan.objects.filter(pk=scan.pk).update(state=Scan.State.APPLIED)
    return {"scan": scan.pk, **tally_of(scan)}


@transaction.atomic
def _apply_page(scan: Scan, origin: Revision.Origin) -> int:
    event = _locked(scan).event
    page = {each.revision.segment_id: each for each in proposals_of(scan, Status.PENDING)[:PAGE]}
    author_id, applied = event.actor_id if event else None, []

    def decide(pk: int, past: Versions) -> Sequence[Change]:
        proposal, seen = page[pk], page[pk].revision
        history, closes = decode(proposal.history), proposal.is_final
        if past.latest != seen.text:
            return []
        if origin == Revision.Origin.EDIT:  # an approval meanwhile does not alter what was shown
            history, closes = past.history, past.is_final
        elif (past.history, past.is_final) != (decode(seen.history), seen.is_final):
            return []
        applied.append(proposal.pk)
        return [Change(origin, proposal.text, history, author_id, closes=closes)]

    rewrite(scan.project, page, decide, event)
    handled = Proposal.objects.filter(pk__in=[each.pk for each in page.values()])
    handled.filter(pk__in=applied).update(status=Status.APPLIED)
    handled.exclude(pk__in=applied).update(status=Status.OUTDATED)
    return len(page)


def _locked(scan: Scan) -> Scan:
    scan.refresh_from_db(fields=["state", "event"], from_queryset=Scan.objects.select_for_update())
    return scan
