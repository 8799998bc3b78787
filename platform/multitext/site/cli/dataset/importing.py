"""Bring files in: as a dataset, a new version or metadata."""

from pathlib import Path

import click

from multitext.datasets import actions, queries
from multitext.datasets.files import Files
from multitext.datasets.metadata import attach_metadata
from multitext.datasets.models import Upload
from multitext.datasets.survey import Survey
from multitext.datasets.versions.comparison import compare
from multitext.formats.arguments import encoding_option
from multitext.handover.uploads.purposes import preview
from multitext.handover.versions.actions import import_version
from multitext.handover.versions.preview import changes_in
from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import (
    dataset_argument,
    enter_path,
    json_option,
)
from multitext.site.cli.files import dry_run_option, files_argument, warn
from multitext.site.cli.previews import print_preview
from multitext.site.cli.printing import counting, say

metadata_option = click.option(
    "--metadata",
    type=click.Path(path_type=Path),
    help="A table with a header and a row per segment.",
)


@click.command("import")
@dataset_argument
@files_argument
@metadata_option
@click.option("--name", default="", help="The name that pages show for a new dataset.")
@click.option("--evaluation", is_flag=True, help="Mark a new dataset as an evaluation set.")
@dry_run_option
@json_option
def import_files(
    path: str, files: Files, name: str, evaluation: bool, dry_run: bool, as_json: bool
) -> None:
    """Import files as a new dataset, or as more languages of one that exists.

    Give tables, TMX, XLIFF or line files, also as a folder or a zip archive. Headers and file names
    tell the languages: eng_Latn, eng_Latn.dev, corpus.eng_Latn or train.en. Write LANG=FILE, or
    use --language, to give them outright.
    """
    slug = enter_path(path)
    existing = queries.datasets().filter(slug=slug).first()
    if existing and (name or evaluation):
        raise click.UsageError(f"{path} exists. Use `dataset change` to rename or mark it.")
    if dry_run:
        purpose = Upload.Purpose.LANGUAGES if existing else Upload.Purpose.DATASET
        print_preview(preview(purpose, existing, files), as_json=as_json)
        return
    table, provenance = files.table(), files.provenance
    with counting("segments") as progress:
        if existing:
            stored = actions.add_languages(
                OPERATOR, existing, table, provenance=provenance, progress=progress
            )
        else:
            stored = actions.import_dataset(
                OPERATOR,
                slug,
                table,
                name=name,
                is_evaluation=evaluation,
                provenance=provenance,
                progress=progress,
            )
    warn(table.warnings)
    segments = counted(stored.segment_count, "segment")
    say(f"Imported {segments} into {path}: {', '.join(table.columns)}.")
    if table.metadata and not existing:
        say(f"Kept as metadata: {', '.join(table.metadata)}.")


@click.command()
@dataset_argument
@files_argument
@metadata_option
@click.option("--keep-work", is_flag=True, help="Do not send work on changed sources to review.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@dry_run_option
@json_option
def update(
    path: str, files: Files, keep_work: bool, yes: bool, dry_run: bool, as_json: bool
) -> None:
    """Show what a new version of a dataset would change, then import it.

    Work on a segment whose source changes goes back to review. The old texts stay on record.
    """
    found, survey = queries.dataset_named(enter_path(path)), Survey(files.table())
    with compare(found, survey.table) as comparison:
        print_preview({**survey.summary(), "changes": changes_in(comparison)}, as_json=as_json)
        if dry_run:
            return
        if not yes:
            click.confirm("Import this version?", abort=True, err=True)
        with counting("segments") as progress:
            version = import_version(
                OPERATOR,
                comparison,
                keep_work=keep_work,
                provenance=files.provenance,
                progress=progress,
            )
    say(f"{path} is now at version {version.number}.")


@click.command("metadata")
@dataset_argument
@click.argument("file", type=click.Path(path_type=Path))
@encoding_option
def attach(path: str, file: Path, encoding: str) -> None:
    """Replace the segments' metadata with a table's: a header, then a row per segment.

    Translators see the columns `title` and `url`.
    """
    facts = Files([file], encoding=encoding).facts()
    attach_metadata(OPERATOR, queries.dataset_named(enter_path(path)), facts)
    say(f"Attached metadata to {counted(len(facts), 'segment')}.")
