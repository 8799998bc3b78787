from collections.abc import Iterator
from pathlib import Path
from typing import IO

import click

from multitext.datasets import actions, queries
from multitext.datasets.metadata import attach_metadata
from multitext.errors import RefusalError
from multitext.formats import lines, metadata
from multitext.formats.output import save
from multitext.formats.registry import format_named
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import (
    enter,
    enter_path,
    format_option,
    json_option,
    output_option,
)
from multitext.site.cli.printing import counting, print_records, say

dataset = click.Group("dataset")
path_argument = click.argument("path", metavar="ORG/DATASET")
encoding_option = click.option(
    "--encoding", default="utf-8", help="Of the files that have no byte order mark."
)


@dataset.command("import")
@path_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@encoding_option
@click.option("--name", default="", help="The name that pages show for a new dataset.")
def import_files(path: str, files: tuple[str, ...], encoding: str, name: str) -> None:
    """Import line files as a new dataset, or as more languages of one that exists.

    A file's name tells its language: eng_Latn, eng_Latn.dev, corpus.eng_Latn or train.en.
    Write LANG=FILE to give the language outright. A folder stands for the files in it.
    """
    table = lines.read([file for argument in files for file in open_line_files(argument)], encoding)
    slug = enter_path(path)
    with counting("segments") as progress:
        if existing := queries.datasets().filter(slug=slug).first():
            stored = actions.add_languages(OPERATOR, existing, table, progress=progress)
        else:
            stored = actions.import_dataset(OPERATOR, slug, table, name=name, progress=progress)
    say(f"Imported {stored.segment_count:,} segments into {path}: {', '.join(table.columns)}.")


def open_line_files(argument: str) -> Iterator[lines.LineFile]:
    path, language = Path(argument), None
    if not path.exists() and "=" in argument:
        language, _, name = argument.partition("=")
        path = Path(name)
    if not path.exists():
        raise RefusalError(f"There is no file {path}.")
    context = click.get_current_context()
    files = sorted(filter(Path.is_file, path.glob("[!.]*"))) if path.is_dir() else [path]
    if not files:
        raise RefusalError(f"The folder {path} holds no files.")
    for file in files:
        yield lines.LineFile(file.name, context.with_resource(file.open("rb")), language)


@dataset.command()
@path_argument
@format_option
@output_option
def export(path: str, format: str, output: Path) -> None:
    """Export a dataset's texts, in the order of their import."""
    found = queries.dataset_named(enter_path(path))
    save(queries.table_of(found), format_named(format), output)
    say(f"Exported {found.segment_count:,} segments to {output}.")


@dataset.command("metadata")
@path_argument
@click.argument("file", type=click.File("rb"))
@encoding_option
def attach(path: str, file: IO[bytes], encoding: str) -> None:
    """Replace the segments' metadata with a file's: a header, then a line per segment.

    Values stand between tabs. Translators see the columns `title` and `url`.
    """
    rows = metadata.read(file, file.name, encoding)
    attach_metadata(OPERATOR, queries.dataset_named(enter_path(path)), rows)
    say(f"Attached metadata to {len(rows):,} segments.")


@dataset.command("list")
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
            "languages": [column.language for column in each.columns.all()],
        }
        for each in queries.datasets()
    ]
    print_records(records, as_json=as_json)


@dataset.command()
@path_argument
@click.confirmation_option(prompt="Delete the dataset and all its texts?")
def delete(path: str) -> None:
    """Delete a dataset that no project uses."""
    actions.delete_dataset(OPERATOR, queries.dataset_named(enter_path(path)))
    say(f"Deleted {path}.")
