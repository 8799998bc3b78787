from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from multitext.corpus.augmenting import augment as augmenting
from multitext.corpus.augmenting.augment import Augmenting, Operation
from multitext.corpus.augmenting.synonyms import Synonyms, groups_in_glossary, groups_in_list
from multitext.errors import RefusalError
from multitext.formats.arguments import FILE, lines_of
from multitext.site.cli.corpus._input import FILE_OR_FOLDER, read_table
from multitext.site.cli.corpus._output import drafting, write_table
from multitext.site.cli.corpus._running import running
from multitext.site.cli.corpus._tool import tool_options


@click.command(context_settings={"show_default": True})
@click.option("--side", "language", required=True, metavar="LANG", help="The language to change.")
@click.option(
    "--operation",
    "operations",
    multiple=True,
    type=click.Choice([each.value for each in Operation]),
    help="Repeatable. By default swap and delete, and with synonyms also replace and insert.",
)
@click.option("--synonyms", multiple=True, type=FILE, help="A line for each group of synonyms.")
@click.option(
    "--glossary", multiple=True, type=FILE_OR_FOLDER, help="Terms that share a translation."
)
@click.option("--glossary-language", metavar="LANG", multiple=True, help="For each of its columns.")
@click.option("--copies", default=Augmenting.copies, help="Rows to make of each row at random.")
@click.option("--rate", default=Augmenting.rate, help="The share of words to change.")
@click.option("--seed", default=Augmenting.seed)
@click.option("--originals/--no-originals", "keep_originals", default=True)
@tool_options
def augment(
    synonyms: Sequence[Path],
    glossary: Sequence[Path],
    glossary_language: Sequence[str],
    files: Sequence[Path],
    languages: Sequence[str],
    encoding: str,
    output: Path,
    format: str,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Add synthetic rows, in which one language's text is changed. Split the corpus first."""
    options = Augmenting(**chosen)
    groups = [group for path in synonyms for group in groups_in_list(lines_of(path, encoding))]
    for path in glossary:
        terms = read_table([path], encoding, glossary_language)
        groups += groups_in_glossary(terms, options.language)
    if not (known := Synonyms(groups)) and (synonyms or glossary):
        raise RefusalError(
            "No synonyms were found. A word list has several words on a line, with commas between "
            "them, and a glossary has several terms for one translation."
        )
    with running(as_json) as run, drafting(output, [*files, *synonyms, *glossary]) as draft:
        table = read_table(files, encoding, languages)
        made = augmenting.augment(table, options, run.watcher, synonyms=known)
        run.figures["rows"] = write_table(made, format, draft)
