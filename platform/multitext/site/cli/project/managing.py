"""Create, change, export, list and delete projects."""

from pathlib import Path
from typing import Any

import click

from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.formats.output import save
from multitext.handover.exports import FORMATS, table_for
from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.reports.queries import status
from multitext.site.cli.arguments import (
    enter,
    enter_path,
    json_option,
    output_option,
    project_argument,
)
from multitext.site.cli.printing import print_records, say
from multitext.site.cli.project._options import settings_among, settings_options
from multitext.workflows import queries
from multitext.workflows.actions import projects
from multitext.workflows.rules import WORKFLOWS


@click.command()
@project_argument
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
        OPERATOR, slug, source, target, workflow, **settings_among(settings)
    )
    count = queries.waiting().filter(created.in_range, project=created).count()
    task = "correct" if created.rules.corrects else "translate"
    say(f"Created {path}, with {counted(count, 'segment')} to {task}.")


@click.command("set")
@project_argument
@settings_options
def change(path: str, **changes: Any) -> None:
    """Change a project's settings."""
    projects.change_project(
        OPERATOR, queries.project_named(enter_path(path)), **settings_among(changes)
    )
    say(f"Changed {path}.")


@click.command()
@project_argument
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
    segments = counted(progress.segments, "segment")
    say(f"Exported {segments} to {output}; {progress.finished:,} finished.")


@click.command("list")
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


@click.command()
@project_argument
@click.confirmation_option(prompt="Delete the project?")
def delete(path: str) -> None:
    """Delete a project in which nobody has been given work."""
    projects.delete_project(OPERATOR, queries.project_named(enter_path(path)))
    say(f"Deleted {path}.")
