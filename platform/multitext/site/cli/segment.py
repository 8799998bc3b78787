import sys
from collections.abc import Callable
from datetime import datetime
from typing import Any

import click

from multitext.checks.conventions import Check
from multitext.organizations.bulk import batches
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.oversight.actions import segments as actions
from multitext.oversight.actions.proposals import apply_scan
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.api.scan_shapes import ProposalSerializer
from multitext.oversight.api.shapes import EntrySerializer, StandingSerializer
from multitext.oversight.models import Scan
from multitext.oversight.queries import scans
from multitext.oversight.queries.segments import (
    Drafted,
    State,
    find_segments,
    segment_keyed,
    standings_of,
)
from multitext.oversight.queries.story import story_of
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.oversight.scanners.checks import MECHANICAL
from multitext.site.cli.arguments import enter_path, given, json_option
from multitext.site.cli.printing import print_records, say
from multitext.workflows.queries import project_named

segment = click.Group("segment")

project_argument = click.argument("path", metavar="ORG/PROJECT")
id_argument = click.argument("key", metavar="ID")
apply_option = click.option("--apply", is_flag=True, help="Make the changes, not only list them.")


@segment.command("list")
@project_argument
@click.option("--search", "q", help="An id, or a part of the source or of the translation.")
@click.option("--language", default="", metavar="LANG", help="The source to show and search.")
@click.option("--state", type=click.Choice(State.values))
@click.option("--round", type=int, help="The open round. 0 is the translation.")
@click.option("--member", metavar="USERNAME", help="Who worked on it or holds it.")
@click.option("--flagged", is_flag=True)
@click.option("--suggested", is_flag=True, help="With a kept suggestion.")
@click.option("--draft", type=click.Choice(Drafted.values), help="Started from a model's draft.")
@click.option("--limit", default=100, type=click.IntRange(1, 100_000), show_default=True)
@json_option
def list_segments(
    path: str, language: str, member: str | None, limit: int, as_json: bool, **filters: Any
) -> None:
    """Find segments."""
    project = project_named(enter_path(path))
    source = one_source(source_columns(project), language)
    author = member_named(member) if member else None
    found = find_segments(project, source, member=author, **given(filters))[:limit]
    standings = (
        each for page in batches(found, 500) for each in standings_of(project, page, source)
    )
    shown = map(StandingSerializer().to_representation, standings)
    columns = ["id", "state", "round", "holder", "text"]
    records = [each if as_json else {name: each[name] for name in columns} for each in shown]
    print_records(records, as_json=as_json)


@segment.command()
@project_argument
@id_argument
@json_option
def history(path: str, key: str, as_json: bool) -> None:
    """A segment's revisions, comments, ended leases and kept suggestions."""
    project = project_named(enter_path(path))
    shown = [EntrySerializer(each).data for each in story_of(project, segment_keyed(project, key))]
    columns = ["at", "kind", "member", "round", "origin", "text"]
    records = [each if as_json else {name: each.get(name) for name in columns} for each in shown]
    print_records(records, as_json=as_json)


@segment.command()
@project_argument
@id_argument
@click.argument("text")
def edit(path: str, key: str, text: str) -> None:
    """Change a segment's text, and leave its rounds as they are."""
    _change(actions.edit_segment, path, key, text=text)


@segment.command()
@project_argument
@id_argument
@click.option("--round", type=int, help="0 is the translation. By default, the latest.")
def reopen(path: str, key: str, round: int | None) -> None:
    """Go back to a round. The segment's earlier authors may take it again."""
    _change(actions.reopen_segment, path, key, round=round)


@segment.command()
@project_argument
@id_argument
@click.argument("username")
def reassign(path: str, key: str, username: str) -> None:
    """Give a segment's open round to a member who may take it."""
    project = project_named(enter_path(path))
    actions.reassign_segment(OPERATOR, project, segment_keyed(project, key), member_named(username))


@segment.command()
@project_argument
@id_argument
def close(path: str, key: str) -> None:
    """Finish a segment with the text that it has."""
    _change(actions.close_segment, path, key)


@segment.command()
@project_argument
@json_option
def check(path: str, as_json: bool) -> None:
    """Run the organization's rules and glossary, and count what each check finds."""
    scan = start_scan(OPERATOR, project_named(enter_path(path)), Scan.Kind.CHECK, _report)
    counts = [{"check": name, **scan.counts[name]} for name in Check if name in scan.counts]
    print_records(counts, as_json=as_json)


@segment.command()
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


@segment.command()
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


@segment.command()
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


@segment.command("apply")
@project_argument
@click.argument("number", metavar="SCAN", type=int)
def apply_preview(path: str, number: int) -> None:
    """Apply an earlier preview. A segment that has changed since is left alone."""
    scan = scans.scan_numbered(project_named(enter_path(path)), number)
    apply_scan(OPERATOR, scan, _report)
    _say_tally(scan)


def _change(change: Callable[..., None], path: str, key: str, **arguments: object) -> None:
    project = project_named(enter_path(path))
    change(OPERATOR, project, segment_keyed(project, key), **arguments)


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
