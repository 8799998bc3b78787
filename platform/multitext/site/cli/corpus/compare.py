from dataclasses import asdict
from pathlib import Path

import click

from multitext.formats.arguments import FILE, encoding_option
from multitext.site.cli.corpus._tool import json_option
from multitext.site.cli.corpus._versions import read_versions
from multitext.site.cli.printing import print_json, print_records


@click.command()
@click.argument("original", type=FILE)
@click.argument("corrected", type=FILE)
@encoding_option
@json_option
def compare(original: Path, corrected: Path, encoding: str, as_json: bool) -> None:
    """How much a correction changed: token divergence, BLEU, TER, WER and CER.

    All are percentages over the changed lines, with CORRECTED as the reference.
    """
    from multitext.corpus.changes import measure_changes  # `corpus --help` needs no sacreBLEU

    found = asdict(measure_changes(read_versions([original, corrected], encoding)))
    if as_json:
        print_json(found)
    else:
        print_records([{"measure": name, "value": value} for name, value in found.items()])
