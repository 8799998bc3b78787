from pathlib import Path

import click
import msgspec

from multitext.engines import evaluation
from multitext.engines.evaluation import NAMES, Scores
from multitext.engines.outputs import check_scorable
from multitext.formats.arguments import FILE, encoding_option
from multitext.formats.lines import abreast


@click.command()
@click.option("--hypotheses", required=True, type=FILE)
@click.option("--references", required=True, type=FILE)
@click.option("--baseline", type=FILE, help="Another output, to test the difference from.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
@encoding_option
def evaluate(
    hypotheses: Path, references: Path, baseline: Path | None, as_json: bool, encoding: str
) -> None:
    """Score an output with sacreBLEU."""
    paths = [hypotheses, references, *filter(None, [baseline])]
    rows = list(abreast(paths, encoding))
    output, wanted, *others = files = [[row.texts[n] for row in rows] for n in range(len(paths))]
    for path, lines in zip(paths, files, strict=True):
        check_scorable(str(path), lines)
    scores, p_values = evaluation.evaluate(output, wanted), {}
    if others:
        [p_values] = evaluation.significance(others[0], [output], wanted)
    if as_json:
        answer = msgspec.to_builtins(scores) | ({"p_values": p_values} if baseline else {})
        click.echo(msgspec.json.format(msgspec.json.encode(answer)))
        return
    click.echo(describe(scores))
    for name, p_value in p_values.items():
        click.echo(f"{NAMES[name]} against the baseline: p = {p_value:.3f}")


def describe(scores: Scores) -> str:
    values = msgspec.to_builtins(scores)
    rows = [
        f"{title:8}{values[name]:6.2f} ± {scores.intervals[name]:.2f}  {scores.signatures[name]}"
        for name, title in NAMES.items()
    ]
    rows.append(f"The output has {scores.length_ratio:.3f} times the references' characters.")
    if floors := [f"{value:.2f} {NAMES[name]}" for name, value in scores.unrelated.items()]:
        rows.append(f"Unrelated text scores {' and '.join(floors)}.")
    return "\n".join(rows)
