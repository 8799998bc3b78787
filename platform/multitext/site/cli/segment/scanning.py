"""Check, fix, replace and undo throughout a project."""

import sys
from datetime import datetime
from typing import Any

import click

from multitext.checks.conventions import Check
from multitext.organizations.permissions import OPERATOR
from multitext.oversight.actions.proposals import apply_scan
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.api.scan_shapes import ProposalSerializer
from multitext.oversight.models import Scan
from multitext.oversight.queries import scans
from multitext.oversight.scanners.checks import MECHANICAL
from multitext.site.cli.arguments import enter_path, json_option, project_argument
from multitext.site.cli.printing import print_records, say
from multitext.workflows.queries import project_named

apply_option = click.option("--apply", is_flag=True, help="Make the changes, not only list them.")


@click.command()
@project_argument
@json_option
def check(path: str, as_json: bool) -> None:
    """Run the organization's rules and glossary, and count what each check finds."""
    scan = start_scan(OPERATOR, project_named(enter_path(path)), Scan.Kind.CHECK, _report)
    counts = [{"check": name, **scan.counts[name]} for name in Check if name in scan.counts]
    print_records(counts, as_json=as_json)


@click.command()
@project_argument
@click.option(
    "--check",
    "checks",
    multiple=True,
    default=[each.value for each in MECHANICAL],
    type=click.Choice([each.value for each in Check]),
    show_default=True,
)
@apply_option
@json_option
def fix(path: str, **options: Any) -> None:
    """Preview or apply the checks' fixes."""
    _propose(path, Scan.Kind.FIX, **options)


@click.command()
@project_argument
@click.argument("find")
@click.argument("replacement")
@click.option("--whole-word", is_flag=True)
@click.option("--match-case", is_flag=True)
@apply_option
@json_option
def replace(path: str, **options: Any) -> None:
    """Preview or apply a search and replace of literal text."""
    _propose(path, Scan.Kind.REPLACE, **options)


@click.command()
@project_argument
@click.option("--member", metavar="USERNAME", help="Whose work to undo.")
@click.option("--event", type=int, help="Or the number of an entry in the audit log.")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), help="Only from this day on.")
@click.option("--even-if-changed", is_flag=True, help="Also where others changed the text since.")
@apply_option
@json_option
def undo(path: str, since: datetime | None, **options: Any) -> None:
    """Preview or apply the undoing of a member's work, an upload or a coordinator's change."""
    _propose(path, Scan.Kind.UNDO, since=since and since.date(), **options)


@click.command("apply")
@project_argument
@click.argument("number", metavar="SCAN", type=int)
def apply_preview(path: str, number: int) -> None:
    """Apply an earlier preview. A segment that has changed since is left alone."""
    scan = scans.scan_numbered(project_named(enter_path(path)), number)
    apply_scan(OPERATOR, scan, _report)
    _say_tally(scan)


def _propose(path: str, kind: str, *, apply: bool, as_json: bool, **options: Any) -> None:
    scan = start_scan(OPERATOR, project_named(enter_path(path)), kind, _report, **options)
    has_changes = "pending" in scans.tally_of(scan)
    if apply and has_changes:
        apply_scan(OPERATOR, scan, _report)
    proposals = scans.proposals_of(scan).iterator()
    print_records(list(map(ProposalSerializer().to_representation, proposals)), as_json=as_json)
    _say_tally(scan)
    if has_changes and not apply:
        say(f"Nothing has changed. To apply this: multitext segment apply {path} {scan.pk}")


def _say_tally(scan: Scan) -> None:
    for status, count in scans.tally_of(scan).items():
        say(f"{status}: {count:,}")


def _report(progress: float, message: str) -> None:
    if sys.stderr.isatty():
        say(message)
