"""Each row becomes the actions that the workspace would have sent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice

from django.db.models import Q
from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.formats import sheets
from multitext.formats.cells import Cells, Sheet
from multitext.formats.sources import Source, opened_archive
from multitext.handover.spreadsheets.taking import ASSIGNMENT, COMMENT, MARK, TEXT
from multitext.organizations.bulk import batches
from multitext.organizations.models import Member
from multitext.text.typed import clean_typed
from multitext.workflows.models import Assignment, Receipt
from multitext.workflows.sync.exchange import sync
from multitext.workflows.sync.messages import MAX_ACTIONS, Action, ActionType, Outcome

MAX_ROWS = 2_000
MAX_SIZE = 32 * 2**20
APPROVALS = {"ok", "x", "yes", "oui", "1", "true", "✓", "✔"}
SKIP = "skip"
STATUSES = ("accepted", "kept", "rejected", "skipped", "commented", "untouched")


@dataclass
class Result:
    """What became of one row."""

    row: int
    segment: str
    status: str = "untouched"
    reason: str = ""
    is_repeat: bool = False
    actions: list[Action] = field(default_factory=list)


def return_sheet(member: Member, source: Source) -> list[Result]:
    """A faulty file stores nothing. Otherwise, as in sync, one bad row spoils no other."""
    sheet = _opened(source)
    rows = _by_assignment(sheet)
    theirs = Assignment.objects.filter(Q(holder=member) | Q(past_holders__member=member))
    shown = dict(theirs.filter(pk__in=rows).values_list("pk", "text"))
    results = [_read(sheet, row, pk, shown.get(pk)) for pk, row in rows.items()]
    actions = [action for result in results for action in result.actions]
    receipts = Receipt.objects.filter(member=member, action_id__in=[each.id for each in actions])
    known, outcomes = set(receipts.values_list("action_id", flat=True)), dict[str, Outcome]()
    for batch in batches(actions, MAX_ACTIONS):
        outcomes |= sync(member, batch).outcomes
    for result in results:
        if result.actions:
            _settle(result, [outcomes[action.id] for action in result.actions])
            result.is_repeat = all(action.id in known for action in result.actions)
    return results


def _opened(source: Source) -> Sheet:
    """It is read within the request, so it must be small even when unpacked."""
    with source.open() as stream:
        if stream.seek(0, 2) > MAX_SIZE:
            raise RefusalError(
                _("This file is larger than %(size)s MB.") % {"size": MAX_SIZE >> 20}
            )
    if source.start(2) == b"PK":
        with opened_archive(source, MAX_SIZE):
            pass
    sheet = sheets.read(source, required=[ASSIGNMENT, MARK])
    if not any(name.endswith(TEXT) for name in sheet.header):
        raise RefusalError(_("This file has lost its column %(name)s.") % {"name": f"…{TEXT}"})
    return sheet


def _by_assignment(sheet: Sheet) -> dict[int, Cells]:
    rows: dict[int, Cells] = {}
    for row in islice(sheet.rows, MAX_ROWS):
        number = _cell(sheet, row, ASSIGNMENT)
        if not re.fullmatch("[0-9]{1,18}", number) or int(number) in rows:
            raise RefusalError(
                _("The number is missing, changed or repeated in %(place)s. Leave it as it came.")
                % {"place": sheet.place(row)}
            )
        rows[int(number)] = row
    if next(sheet.rows, None):
        raise RefusalError(
            _("This file has more than %(rows)s rows. Return it in parts.") % {"rows": MAX_ROWS}
        )
    return rows


def _read(sheet: Sheet, row: Cells, assignment: int, shown: str | None) -> Result:
    result = Result(row.number, _cell(sheet, row, "segment"))
    try:
        result.actions = [
            _action(type, assignment, text) for type, text in _wishes(sheet, row, shown)
        ]
    except RefusalError as fault:
        result.status, result.reason = "rejected", str(fault)
    return result


def _wishes(sheet: Sheet, row: Cells, shown: str | None) -> Iterable[tuple[ActionType, str]]:
    if shown is None:
        raise RefusalError(str(Outcome.NOT_YOURS.reason))
    columns = [place for place, name in enumerate(sheet.header) if name.endswith(TEXT)]
    typed = {clean_typed(sheet.text(row, place)) for place in columns} - {"", clean_typed(shown)}
    mark = _cell(sheet, row, MARK).casefold()
    if len(typed) > 1:
        raise RefusalError(_("This row has text in two languages."))
    if mark not in {"", SKIP, *APPROVALS} or (mark == SKIP and typed):
        raise RefusalError(_("Mark a row with ok to approve it, or with skip if you leave it."))
    if mark == SKIP:
        yield ActionType.SKIP, ""
    elif typed or mark:
        # Of a round that is still open, an amendment is the submission.
        yield ActionType.AMEND, next(iter(typed), shown)
    if comment := clean_typed(_cell(sheet, row, COMMENT)):
        yield ActionType.COMMENT, comment


def _action(type: ActionType, assignment: int, text: str) -> Action:
    """The same wish has the same id, in whichever file it comes."""
    digest = blake2b(f"{type} {assignment} {text}".encode(), digest_size=20).hexdigest()
    return Action(f"sheet-{digest}", type, assignment, text)


def _settle(result: Result, outcomes: list[Outcome]) -> None:
    done = {ActionType.SKIP: "skipped", ActionType.COMMENT: "commented"}
    result.status = str(outcomes[0].status)
    if outcomes[0] == Outcome.ACCEPTED:
        result.status = done.get(result.actions[0].type, result.status)
    result.reason = " ".join(str(outcome.reason) for outcome in outcomes).strip()


def _cell(sheet: Sheet, row: Cells, name: str) -> str:
    place = sheet.column(name)
    return "" if place is None else str(row.values[place])
