"""Find segments, and change one."""

from collections.abc import Callable
from typing import Any

import click

from multitext.organizations.bulk import batches
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.oversight.actions import segments as actions
from multitext.oversight.api.shapes import EntrySerializer, StandingSerializer
from multitext.oversight.queries.segments import (
    Drafted,
    State,
    find_segments,
    segment_keyed,
    standings_of,
)
from multitext.oversight.queries.story import story_of
from multitext.oversight.queries.texts import one_source, source_columns
from multitext.site.cli.arguments import enter_path, given, json_option, project_argument
from multitext.site.cli.printing import print_records
from multitext.workflows.queries import project_named

id_argument = click.argument("key", metavar="ID")


@click.command("list")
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


@click.command()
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


@click.command()
@project_argument
@id_argument
@click.argument("text")
def edit(path: str, key: str, text: str) -> None:
    """Change a segment's text, and leave its rounds as they are."""
    _change(actions.edit_segment, path, key, text=text)


@click.command()
@project_argument
@id_argument
@click.option("--round", type=int, help="0 is the translation. By default, the latest.")
def reopen(path: str, key: str, round: int | None) -> None:
    """Go back to a round. The segment's earlier authors may take it again."""
    _change(actions.reopen_segment, path, key, round=round)


@click.command()
@project_argument
@id_argument
@click.argument("username")
def reassign(path: str, key: str, username: str) -> None:
    """Give a segment's open round to a member who may take it."""
    project = project_named(enter_path(path))
    actions.reassign_segment(OPERATOR, project, segment_keyed(project, key), member_named(username))


@click.command()
@project_argument
@id_argument
def close(path: str, key: str) -> None:
    """Finish a segment with the text that it has."""
    _change(actions.close_segment, path, key)


def _change(change: Callable[..., None], path: str, key: str, **arguments: object) -> None:
    project = project_named(enter_path(path))
    change(OPERATOR, project, segment_keyed(project, key), **arguments)
