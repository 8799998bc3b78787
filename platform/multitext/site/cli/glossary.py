from pathlib import Path

import click

from multitext.datasets.files import Files
from multitext.datasets.survey import Survey
from multitext.formats.output import save
from multitext.formats.registry import GLOSSARY_FORMATS, format_named
from multitext.glossary import queries
from multitext.glossary.actions.dictionaries import delete_dictionary, import_dictionary
from multitext.glossary.actions.terms import import_terms
from multitext.languages.codes import parse_code
from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, json_option, output_option
from multitext.site.cli.files import dry_run_option, files_argument, warn
from multitext.site.cli.previews import print_preview
from multitext.site.cli.printing import counting, print_records, say

glossary = click.Group("glossary")


@glossary.command("import")
@click.argument("org")
@files_argument
@click.option(
    "--source", default="", metavar="LANG", help="The files' first language, if left out."
)
@click.option("--target", default="", metavar="LANG")
@click.option("--name", default="", help="The name that pages show beside its entries.")
@click.option("--agreed", is_flag=True, help="As the team's own terms, which must be used.")
@dry_run_option
def import_files(
    org: str, files: Files, source: str, target: str, name: str, agreed: bool, dry_run: bool
) -> None:
    """Import a table, a TBX file or two line files as a dictionary, read in both directions.

    The columns `note` and `discouraged` are read too. Entries that are there are skipped.
    """
    enter(org)
    if dry_run:
        print_preview(Survey(files.table()).summary())
        return
    table, pair = files.table(), (source and parse_code(source), target and parse_code(target))
    if agreed:
        say(f"Imported {counted(import_terms(OPERATOR, table, pair), 'term')}.")
    else:
        with counting("entries") as progress:
            _, added, skipped = import_dictionary(
                OPERATOR, table, pair, name=name, progress=progress
            )
        say(
            f"Imported {counted(added, 'entry', 'entries')}. "
            f"Skipped {counted(skipped, 'repeated or empty line')}."
        )
    warn(table.warnings)


@glossary.command("list")
@click.argument("org")
@json_option
def show(org: str, as_json: bool) -> None:
    """List the imported dictionaries."""
    enter(org)
    records = [
        {
            "id": each.pk,
            "name": each.name,
            "languages": [each.source_language, each.target_language],
            "entries": each.entry_count,
        }
        for each in queries.dictionaries()
    ]
    print_records(records, as_json=as_json)


@glossary.command()
@click.argument("org")
@click.option("--source", required=True, metavar="LANG")
@click.option("--target", required=True, metavar="LANG")
@click.option("--format", required=True, type=click.Choice(list(GLOSSARY_FORMATS)))
@output_option
def export(org: str, source: str, target: str, format: str, output: Path) -> None:
    """Export the approved terms and the dictionary entries of a language pair."""
    chosen = format_named(format)
    enter(org)
    save(queries.table_of(parse_code(source), parse_code(target), chosen), chosen, output)
    say(f"Exported the glossary to {output}.")


@glossary.command()
@click.argument("org")
@click.argument("number", metavar="ID", type=int)
@click.confirmation_option(prompt="Delete the dictionary and its entries?")
def delete(org: str, number: int) -> None:
    """Delete a dictionary, by the id that `list` shows."""
    enter(org)
    delete_dictionary(OPERATOR, queries.dictionary_numbered(number))
    say(f"Deleted dictionary {number}.")
