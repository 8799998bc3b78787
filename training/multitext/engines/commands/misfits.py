import heapq
from pathlib import Path

import click
import msgspec

from multitext.engines.commands.files import FOLDER
from multitext.engines.material import Direction
from multitext.engines.model import load_model
from multitext.formats.arguments import FILE, encoding_option
from multitext.formats.lines import abreast
from multitext.languages.codes import parse_code


@click.command()
@click.argument("source_file", type=FILE)
@click.argument("target_file", type=FILE)
@click.option("--source", required=True, metavar="LANG")
@click.option("--target", required=True, metavar="LANG")
@click.option("--model", "folder", type=FOLDER, help="By default, it learns from the two files.")
@click.option("--top", type=click.IntRange(1), help="Print only so many.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a list.")
@encoding_option
def misfits(
    source_file: Path,
    target_file: Path,
    source: str,
    target: str,
    folder: Path | None,
    top: int | None,
    as_json: bool,
    encoding: str,
) -> None:
    """List the lines of two files that fit each other worst."""
    from multitext.engines.statistical.fit import Fit  # the other commands start without numpy

    direction = Direction(parse_code(source), parse_code(target))
    rows = enumerate(abreast([source_file, target_file], encoding), 1)
    pairs = {n: (row.texts[0], row.texts[1]) for n, row in rows if all(map(str.strip, row.texts))}
    judge = load_model(folder) if folder else Fit.learn(pairs.values(), direction)
    scores = dict(zip(pairs, judge.misfits(list(pairs.values()), direction), strict=True))
    records = [
        {"line": n, "misfit": round(scores[n], 3), "source": pairs[n][0], "target": pairs[n][1]}
        for n in heapq.nlargest(top or len(scores), scores, key=scores.__getitem__)
    ]
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(records)))
    for record in [] if as_json else records:
        click.echo("\t".join(map(repr, record.values())))
