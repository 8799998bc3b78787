from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.formats.output import save
from multitext.formats.registry import format_named
from multitext.organizations.permissions import OPERATOR
from multitext.reports.queries import status
from multitext.site.cli.arguments import (
    enter,
    enter_path,
    format_option,
    given,
    json_option,
    output_option,
)
from multitext.site.cli.printing import print_records, say
from multitext.workflows import queries
from multitext.workflows.actions import projects
from multitext.workflows.rules import WORKFLOWS
from multitext.workflows.versions import table_of

project = click.Group("project")
path_argument = click.argument("path", metavar="ORG/PROJECT")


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
    ]
    for option in reversed(options):
        command = option(command)
    return command


@project.command()
@path_argument
@click.option("--dataset", required=True, help="A dataset of the same organization.")
@click.option("--target", required=True, metavar="LANG")
@click.option("--workflow", type=click.Choice(list(WORKFLOWS)), default="copyedit")
@settings_options
def create(path: str, dataset: str, target: str, workflow: str, **settings: Any) -> None:
    """Start translating a dataset into a language."""
    slug = enter_path(path)
    source = dataset_named(dataset.removeprefix(path.removesuffix(slug)))
    created = projects.create_project(OPERATOR, slug, source, target, workflow, **given(settings))
    say(f"Created {path}, with {created.assignments.count():,} segments to translate.")


@project.command("set")
@path_argument
@settings_options
def change(path: str, **changes: Any) -> None:
    """Change a project's settings."""
    projects.change_project(OPERATOR, queries.project_named(enter_path(path)), **given(changes))
    say(f"Changed {path}.")


@project.command()
@path_argument
@format_option
@output_option
@click.option("--with-sources", is_flag=True, help="Add the dataset's other languages.")
def export(path: str, format: str, output: Path, with_sources: bool) -> None:
    """Export the final text, and each round's version as .v1 to .v4."""
    found = queries.project_named(enter_path(path))
    final = output / found.target
    if final.exists() and not (output / f"{found.target}.v1").exists():
        raise RefusalError(
            f"{final} is not from an export, and would be lost. Choose another output."
        )
    save(table_of(found, with_sources=with_sources), format_named(format), output)
    (progress,) = status([found])
    say(f"Exported {progress.segments:,} segments to {output}; {progress.finished:,} are finished.")


@project.command("list")
@click.argument("org")
@json_option
def show(org: str, as_json: bool) -> None:
    """List an organization's projects, by priority."""
    enter(org)
    fields = ("target", "workflow", "priority", "lease_seconds", "grace_seconds")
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
