import re
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import click
from django.db.models import F
from django.utils import timezone

from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.formats.output import save
from multitext.handover.exports import FORMATS, table_for
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.reports.queries import status
from multitext.site.cli.arguments import (
    enter,
    enter_path,
    given,
    json_option,
    output_option,
)
from multitext.site.cli.printing import print_records, say
from multitext.workflows import queries
from multitext.workflows.actions import projects, teams
from multitext.workflows.models import Project
from multitext.workflows.rules import WORKFLOWS

project = click.Group("project")
path_argument = click.argument("path", metavar="ORG/PROJECT")


class Positions(click.ParamType[dict[str, int | None]]):
    name = "FIRST-LAST"

    def convert(self, value: str, *args: Any) -> dict[str, int | None]:
        if not (match := re.fullmatch(r"(\d{1,9})-(\d{1,9})?", value)):
            self.fail(f"{value!r} is not a range. Write it like 1-1000, or 1001- for the rest.")
        last = int(match[2]) if match[2] else None
        return {"first_position": int(match[1]), "last_position": last}


def _settings(options: dict[str, Any]) -> Any:
    segments = options.pop("segments") or {}
    return given(options) | segments


def settings_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option("--name", help="The name that pages show."),
        click.option("--guidelines", metavar="TEXT", help="What members read beside each segment."),
        click.option("--priority", type=int, help="Higher priorities go out first. Default: 0."),
        click.option(
            "--lease",
            "lease_seconds",
            type=int,
            metavar="SECONDS",
            help="How long a member may hold an assignment. Default: 24 hours.",
        ),
        click.option(
            "--grace",
            "grace_seconds",
            type=int,
            metavar="SECONDS",
            help="How long a submission stays its author's to amend. Default: 120.",
        ),
        click.option(
            "--members-may-return/--no-members-may-return",
            default=None,
            help="For teams of fewer than four: let a member work on a segment again.",
        ),
        click.option(
            "--state",
            type=click.Choice(Project.State.values),
            help="Only an active project hands out work.",
        ),
        click.option(
            "--segments",
            type=Positions(),
            help="Hand out only these, counted from 1. `1-` is all of them.",
        ),
        click.option(
            "--spot-check",
            "spot_check_percent",
            type=int,
            metavar="PERCENT",
            help="Correction: the share that a senior reviewer checks. Default: 10.",
        ),
        click.option(
            "--pairs/--no-pairs",
            "accepts_pairs",
            default=None,
            help="Peer validation: let members add pairs of their own. Default: yes.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@project.command()
@path_argument
@click.option("--dataset", required=True, help="A dataset of the same organization.")
@click.option("--target", required=True, metavar="LANG")
@click.option("--workflow", type=click.Choice(list(WORKFLOWS)), default="copyedit")
@click.option("--passes", type=int, help="Correction: 1 or 2. Default: 1.")
@click.option(
    "--edit-limit",
    type=int,
    help="Peer validation: after so many edits, a senior reviewer decides. Default: 3.",
)
@settings_options
def create(path: str, dataset: str, target: str, workflow: str, **settings: Any) -> None:
    """Start translating a dataset into a language, or correcting its translation."""
    slug = enter_path(path)
    source = dataset_named(dataset.removeprefix(path.removesuffix(slug)))
    created = projects.create_project(
        OPERATOR, slug, source, target, workflow, **_settings(settings)
    )
    count = queries.waiting().filter(created.in_range, project=created).count()
    task = "correct" if created.rules.corrects else "translate"
    say(f"Created {path}, with {count:,} segments to {task}.")


@project.command("set")
@path_argument
@settings_options
def change(path: str, **changes: Any) -> None:
    """Change a project's settings."""
    projects.change_project(OPERATOR, queries.project_named(enter_path(path)), **_settings(changes))
    say(f"Changed {path}.")


@project.command()
@path_argument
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


@project.command()
@path_argument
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


@project.command()
@path_argument
@json_option
def reservations(path: str, as_json: bool) -> None:
    """List the reserved batches whose deadline has not passed."""
    found = queries.project_named(enter_path(path))
    batches = queries.reservations(timezone.now()).filter(project=found)
    fields = ("id", "first_position", "last_position", "deadline")
    records = batches.values(*fields, username=F("member__user__username"))
    print_records(list(records), as_json=as_json)


@project.command()
@click.argument("org")
@click.argument("reservation", type=int)
def unreserve(org: str, reservation: int) -> None:
    """Open a reserved batch to everyone again, given its id."""
    enter(org)
    teams.cancel_reservation(OPERATOR, queries.reservation_numbered(reservation))
    say(f"Cancelled reservation {reservation}.")


@project.command()
@path_argument
@click.option("--format", required=True, type=click.Choice(list(FORMATS)))
@output_option
@click.option("--with-sources", is_flag=True, help="Add the dataset's other languages.")
def export(path: str, format: str, output: Path, with_sources: bool) -> None:
    """Export the final text, and each round's version as .v1, .v2 and so on."""
    found = queries.project_named(enter_path(path))
    final = output / found.target
    if final.exists() and not (output / f"{found.target}.v1").exists():
        raise RefusalError(
            f"{final} is not from an export, and would be lost. Choose another output."
        )
    save(table_for(found, format, with_sources=with_sources), FORMATS[format], output)
    (progress,) = status([found])
    say(f"Exported {progress.segments:,} segments to {output}; {progress.finished:,} are finished.")


@project.command("list")
@click.argument("org")
@json_option
def show(org: str, as_json: bool) -> None:
    """List an organization's projects, by priority."""
    enter(org)
    fields = ("target", "workflow", "state", "priority", "lease_seconds", "grace_seconds")
    records = [
        {"slug": each.slug, "dataset": each.dataset.slug}
        | {name: getattr(each, name) for name in (*fields, "members_may_return")}
        for each in queries.projects()
    ]
    print_records(records, as_json=as_json)


@project.command()
@path_argument
@click.confirmation_option(prompt="Delete the project?")
def delete(path: str) -> None:
    """Delete a project in which nobody has been given work."""
    projects.delete_project(OPERATOR, queries.project_named(enter_path(path)))
    say(f"Deleted {path}.")
