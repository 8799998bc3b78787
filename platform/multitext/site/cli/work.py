from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from multitext.datasets.files import Files
from multitext.formats.sources import Source
from multitext.handover.imports.actions import import_work, move_in, preview_move
from multitext.handover.imports.preview import Fate, preview_work
from multitext.handover.spreadsheets import taking
from multitext.handover.spreadsheets.returning import return_sheet
from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.site.cli.arguments import (
    dataset_argument,
    enter,
    enter_path,
    json_option,
    project_argument,
)
from multitext.site.cli.files import dry_run_option, files_argument, warn
from multitext.site.cli.printing import counting, print_json, print_records, say
from multitext.workflows.queries import project_named

work = click.Group("work")


@work.command("import")
@project_argument
@files_argument
@click.option("--author", default="", metavar="NAME", help="Of the rows that name none.")
@click.option("--replace", is_flag=True, help="Start again where the project has other work.")
@dry_run_option
@json_option
def import_files(
    path: str, files: Files, author: str, replace: bool, dry_run: bool, as_json: bool
) -> None:
    """Bring translations done elsewhere into a project, so that review starts from them.

    They are matched by id, or else line for line. A column such as `translator_email` or `author`
    credits each row.
    """
    project = project_named(enter_path(path))
    _print_preview(preview_work(project, files, author=author), as_json=as_json)
    if dry_run:
        return
    with counting("segments") as progress:
        counts = import_work(
            OPERATOR, project, files, author=author, replace_work=replace, progress=progress
        )
    say(f"Imported {counted(counts['imported'], 'segment')} into {path}.")
    if counts["kept"]:
        say(f"{counts['kept']:,} have other work, and stay as they are. See --replace.")


@work.command()
@dataset_argument
@files_argument
@click.option("--name", default="", help="The name that pages show.")
@click.option("--evaluation", is_flag=True, help="Mark the dataset as an evaluation set.")
@dry_run_option
@json_option
def move(
    path: str, files: Files, name: str, evaluation: bool, dry_run: bool, as_json: bool
) -> None:
    """Turn an export of Fria||el into a dataset, and projects with their history."""
    slug = enter_path(path)
    _print_preview(preview_move(files), as_json=as_json)
    if dry_run:
        return
    with counting("segments") as progress:
        projects = move_in(
            OPERATOR, slug, files, name=name, is_evaluation=evaluation, progress=progress
        )
    say(f"Created {path}, with the projects {', '.join(each.slug for each in projects)}.")


@work.command()
@click.argument("org")
@click.argument("username")
@click.option("--output", required=True, type=click.Path(path_type=Path), help=".xlsx or .csv")
def take(org: str, username: str, output: Path) -> None:
    """Lease work to a member, and write it as a spreadsheet."""
    enter(org)
    if (format := output.suffix[1:].lower()) not in taking.FORMATS:
        raise click.UsageError("The output's name must end in .xlsx or .csv.")
    if output.exists():
        raise click.UsageError(f"{output} exists, and may hold work. Choose another output.")
    output.write_bytes(taking.take_sheet(member_named(username), format))
    say(f"Wrote the work of {username} to {output}.")


@work.command("return")
@click.argument("org")
@click.argument("username")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def give_back(org: str, username: str, file: Path, as_json: bool) -> None:
    """Submit a member's spreadsheet, and show what became of each row."""
    enter(org)
    results = return_sheet(member_named(username), Source.at(file))
    fields = ("row", "segment", "status", "is_repeat", "reason")
    print_records([{name: getattr(r, name) for name in fields} for r in results], as_json=as_json)


def _print_preview(found: Mapping[str, Any], *, as_json: bool) -> None:
    warn(found["warnings"])
    if as_json:
        print_json(found)
        return
    for each in found["work"]:
        counts = ", ".join(f"{each[name]:,} {name}" for name in (*Fate, "leased"))
        click.echo(f"{each['target']}, by {'id' if found['has_ids'] else 'line'}: {counts}")
        for records in filter(None, (each["authors"], each["conflicts"])):
            print_records(records)
