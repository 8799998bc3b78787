from pathlib import Path

import click

from multitext.formats import lines
from multitext.formats.output import save
from multitext.formats.registry import format_named
from multitext.glossary import queries
from multitext.glossary.actions.dictionaries import delete_dictionary, import_dictionary
from multitext.languages.codes import parse_code
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, format_option, json_option, output_option
from multitext.site.cli.dataset import encoding_option, open_line_files
from multitext.site.cli.printing import counting, print_records, say

glossary = click.Group("glossary")


@glossary.command("import")
@click.argument("org")
@click.argument("files", metavar="FILE FILE", nargs=2)
@encoding_option
@click.option("--name", default="", help="The name that pages show beside its entries.")
def import_files(org: str, files: tuple[str, str], encoding: str, name: str) -> None:
    """Import two line files as a dictionary, which is read in both directions.

    A file's name tells its language, or write LANG=FILE. Entries that are there are skipped.
    """
    table = lines.read([file for each in files for file in open_line_files(each)], encoding)
    enter(org)
    with counting("entries") as progress:
        _, added, skipped = import_dictionary(OPERATOR, table, name=name, progress=progress)
    say(f"Imported {added:,} entries. Skipped {skipped:,} repeated or empty lines.")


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
@format_option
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
