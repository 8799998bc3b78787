from collections.abc import Iterator, Sequence
from datetime import tzinfo
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.formats import sheets
from multitext.formats.marks import MACHINE_MADE
from multitext.organizations.models import Member
from multitext.workflows.sync.exchange import Lease, sync

FORMATS = ("xlsx", "csv")
ASSIGNMENT, MARK, COMMENT = "assignment", "mark", "comment"
TEXT = "__text"
"""Ends the name of the column to type in. Each target language has one, in its own direction."""


class NoWorkError(RefusalError):
    """Nothing is wrong with the request, but there would be no rows."""


def take_sheet(member: Member, format: str) -> bytes:
    """Top up a member's leases, as any sync does, and write them all down."""
    leases = sync(member).leases
    if not leases:
        raise NoWorkError(_("There is no work for you now."))
    sources = dict.fromkeys(code for lease in leases for code in lease.sources)
    is_made = any(code in lease.sources.origins for lease in leases for code in lease.sources)
    targets = dict.fromkeys(lease.project.target + TEXT for lease in leases)
    header = [
        "segment",
        "task",
        *sources,
        *[MACHINE_MADE] * is_made,
        *targets,
        MARK,
        COMMENT,
        "project",
        "expires",
        ASSIGNMENT,
    ]
    with TemporaryDirectory() as scratch:
        path, zone = Path(scratch, "work"), ZoneInfo(member.organization.time_zone)
        sheets.write(path, format, header, _rows(leases, header, zone))
        return path.read_bytes()


def _rows(leases: Sequence[Lease], header: list[str], zone: tzinfo) -> Iterator[list[str | None]]:
    for lease in leases:
        assignment = lease.assignment
        ends = assignment.expires_at
        cells = {
            **lease.sources,
            MACHINE_MADE: " ".join(e for e in lease.sources if e in lease.sources.origins),
            "segment": lease.segment_key,
            "task": lease.project.rules.round_name(assignment.round),
            lease.project.target + TEXT: assignment.text,
            "project": lease.project.slug,
            "expires": f"{ends.astimezone(zone):%Y-%m-%d %H:%M %Z}" if ends else "",
            ASSIGNMENT: str(assignment.pk),
        }
        yield [cells.get(name) for name in header]
