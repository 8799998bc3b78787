"""Who works in a project, and on which segments."""

from datetime import timedelta
from typing import Any

import click
from django.db.models import F
from django.utils import timezone

from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.site.cli.arguments import (
    enter,
    enter_path,
    json_option,
    project_argument,
)
from multitext.site.cli.printing import print_records, say
from multitext.site.cli.project._options import Positions
from multitext.workflows import queries
from multitext.workflows.actions import teams


@click.command()
@project_argument
@click.argument("usernames", nargs=-1)
@click.option("--everyone", is_flag=True, help="Name nobody: open it to all but volunteers.")
@json_option
def team(path: str, usernames: tuple[str, ...], everyone: bool, as_json: bool) -> None:
    """Show a project's team, or replace it."""
    if usernames and everyone:
        raise click.UsageError("Give usernames or --everyone, not both.")
    found = queries.project_named(enter_path(path))
    if usernames or everyone:
        teams.set_team(OPERATOR, found, [member_named(name) for name in usernames])
    print_records([{"username": str(each)} for each in queries.team_of(found)], as_json=as_json)
    if not found.has_team:
        say(f"{path} is open to every qualified member who is not a volunteer.")


@click.command()
@project_argument
@click.argument("username")
@click.option("--segments", required=True, type=Positions(), help="Counted from 1.")
@click.option("--days", required=True, type=click.IntRange(1, 365), help="Until the deadline.")
def reserve(path: str, username: str, segments: dict[str, Any], days: int) -> None:
    """Reserve a batch of segments for one member."""
    found = queries.project_named(enter_path(path))
    first, last = segments["first_position"], segments["last_position"]
    last = found.end_position if last is None else last
    deadline = timezone.now() + timedelta(days=days)
    batch = teams.reserve(OPERATOR, found, member_named(username), first, last, deadline)
    say(f"Reserved segments {first:,} to {last:,} for {username}, as reservation {batch.pk}.")


@click.command()
@project_argument
@json_option
def reservations(path: str, as_json: bool) -> None:
    """List the reserved batches whose deadline has not passed."""
    found = queries.project_named(enter_path(path))
    batches = queries.reservations(timezone.now()).filter(project=found)
    fields = ("id", "first_position", "last_position", "deadline")
    records = batches.values(*fields, username=F("member__user__username"))
    print_records(list(records), as_json=as_json)


@click.command()
@click.argument("org")
@click.argument("reservation", type=int)
def unreserve(org: str, reservation: int) -> None:
    """Open a reserved batch to everyone again, given its id."""
    enter(org)
    teams.cancel_reservation(OPERATOR, queries.reservation_numbered(reservation))
    say(f"Cancelled reservation {reservation}.")
