from dataclasses import asdict
from pathlib import Path

import click

from multitext.corpus.edits import measure_edits
from multitext.formats.arguments import FILE, encoding_option
from multitext.site.cli.corpus._tool import json_option
from multitext.site.cli.corpus._versions import read_versions
from multitext.site.cli.printing import print_json, print_records


@click.command()
@click.argument("first", metavar="V1", type=FILE)
@click.argument("later", metavar="V2 [V3...]", nargs=-1, required=True, type=FILE)
@encoding_option
@json_option
def edits(first: Path, later: tuple[Path, ...], encoding: str, as_json: bool) -> None:
    """How many lines each version changed, and by how many characters.

    Lines are compared verbatim. Distances are Levenshtein's, in code points, over edited lines.
    """
    found = asdict(measure_edits(read_versions([first, *later], encoding), len(later)))
    if as_json:
        print_json(found)
    else:
        print_records(found["rounds"])
