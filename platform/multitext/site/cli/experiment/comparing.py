from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import click

from multitext.engines.tables import described
from multitext.experiments import actions, queries, uploads
from multitext.experiments.comparing.files import content_of
from multitext.formats.arguments import FILE, encoding_option
from multitext.formats.sources import Source
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, enter_path, json_option
from multitext.site.cli.experiment._shared import (
    direction_of,
    path_argument,
    see_through,
)
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_json, print_records

test_option = click.option(
    "--test", required=True, metavar="CORPUS", help="Or `experiment:NAME`, for its test data."
)
direction_option = click.option(
    "--direction", required=True, type=(str, str), metavar="SOURCE TARGET"
)


@click.command()
@click.argument("org")
@click.argument("names", metavar="BASELINE OTHER...", nargs=-1)
@click.option("--corrected", default="", metavar="CORPUS", help="The test data, corrected.")
@click.option("--beam", "beams", type=int, multiple=True, help="Besides each model's own.")
@click.option("--csv", type=click.File("wb", lazy=True), help="Write a table too.")
@json_option
def compare(
    org: str,
    names: Sequence[str],
    corrected: str,
    beams: Sequence[int],
    csv: IO[bytes] | None,
    as_json: bool,
) -> None:
    """Set test scores side by side, with p-values."""
    enter(org)
    chosen = [queries.experiment_named(each) for each in names]
    job = follow(actions.start_comparison(OPERATOR, chosen, corrected, beams))
    if csv:
        csv.write(content_of(job, "csv"))
    if as_json:
        print_json(job.result["directions"])
        return
    for each in job.result["directions"]:
        click.echo(f"{each['source']} to {each['target']}")
        print_records([record for row in each["scores"] for record in _records_of(row)])


def _records_of(row: Mapping[str, Any]) -> Iterator[dict[str, object]]:
    """One for each metric, so that the table fits a terminal."""
    original = "test" if row["same_test_data"] else "other test data"
    for use, scores in {original: row, "corrected": row.get("corrected")}.items():
        if scores:
            system = {"experiment": row["experiment"], "beam": row.get("beam"), "use": use}
            shown = {name: described(scores, name) for name in scores["intervals"]}
            for metric, score in (shown | {"length ratio": scores["length_ratio"]}).items():
                unrelated = scores["unrelated"].get(metric)
                yield system | {"metric": metric, "score": score, "unrelated": unrelated}


@click.command()
@click.argument("org")
@test_option
@direction_option
@click.option("--output", required=True, type=click.File("wb", lazy=True))
def sources(org: str, test: str, direction: tuple[str, str], output: IO[bytes]) -> None:
    """Save the test sources, for another system to translate."""
    enter(org)
    content = uploads.sources_of(test, direction_of(direction)).getvalue()
    output.write(content)


@click.command()
@path_argument
@click.argument("file", type=FILE)
@test_option
@direction_option
@encoding_option
def upload(path: str, file: Path, test: str, direction: tuple[str, str], encoding: str) -> None:
    """Score another system's output, a line for each test source."""
    slug, chosen = enter_path(path), direction_of(direction)
    found = uploads.upload_output(
        OPERATOR, test, chosen, Source.at(file), slug=slug, encoding=encoding
    )
    see_through(found, detach=False)
