"""Export, change, list and delete datasets."""

from pathlib import Path

import click

from multitext.datasets import actions, queries
from multitext.datasets.relabelling import relabel_language
from multitext.formats.output import save
from multitext.formats.registry import format_named
from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import (
    dataset_argument,
    enter,
    enter_path,
    format_option,
    given,
    json_option,
    output_option,
)
from multitext.site.cli.printing import print_records, say


@click.command()
@dataset_argument
@format_option
@output_option
def export(path: str, format: str, output: Path) -> None:
    """Export a dataset's texts and metadata, in the order of their import."""
    found = queries.dataset_named(enter_path(path))
    save(queries.table_of(found), format_named(format), output)
    say(f"Exported {counted(found.segment_count, 'segment')} to {output}.")


@click.command()
@dataset_argument
@click.argument("old")
@click.argument("new")
def relabel(path: str, old: str, new: str) -> None:
    """Give a language another code, such as zgh_Tfng for tzm_Tfng."""
    relabel_language(OPERATOR, queries.dataset_named(enter_path(path)), old, new)
    say(f"Relabelled {old} as {new}.")


@click.command()
@dataset_argument
@click.option("--name", help="The name that pages show.")
@click.option(
    "--evaluation/--no-evaluation",
    "is_evaluation",
    default=None,
    help="Whether it stays out of training, and out of the help for other datasets.",
)
def change(path: str, **changes: object) -> None:
    """Rename a dataset, or mark it as an evaluation set."""
    actions.change_dataset(OPERATOR, queries.dataset_named(enter_path(path)), **given(changes))
    say(f"Changed {path}.")


@click.command("list")
@click.argument("org")
@json_option
def show(org: str, as_json: bool) -> None:
    """List an organization's datasets."""
    enter(org)
    records = [
        {
            "slug": each.slug,
            "name": each.name,
            "segments": each.segment_count,
            "version": each.version,
            "evaluation": each.is_evaluation,
            "languages": [column.language for column in each.columns.all()],
        }
        for each in queries.datasets()
    ]
    print_records(records, as_json=as_json)


@click.command()
@dataset_argument
@click.confirmation_option(prompt="Delete the dataset and all its texts?")
def delete(path: str) -> None:
    """Delete a dataset that no project uses."""
    actions.delete_dataset(OPERATOR, queries.dataset_named(enter_path(path)))
    say(f"Deleted {path}.")
