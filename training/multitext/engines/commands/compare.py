from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click
import msgspec

from multitext.engines import comparison, tables
from multitext.engines.comparison import Figures, Lines, System
from multitext.engines.evaluation import NAMES
from multitext.engines.material import Direction
from multitext.engines.model import MAX_BEAM, load_model, read_manifest
from multitext.engines.outputs import check_scorable, fitted
from multitext.errors import RefusalError
from multitext.formats.arguments import FILE, encoding_option, lines_of
from multitext.languages.codes import parse_code


@click.command()
@click.argument(
    "systems", metavar="BASELINE [OTHER]...", nargs=-1, required=True,
    type=click.Path(exists=True, path_type=Path),
)  # fmt: skip
@click.option("--references", required=True, type=FILE)
@click.option("--corrected", type=FILE, help="The same references, corrected.")
@click.option("--input", type=FILE, help="The sources, for models to translate.")
@click.option("--corrected-input", type=FILE, help="The same sources, corrected.")
@click.option("--source", metavar="LANG", help="For a model with several directions.")
@click.option("--target", metavar="LANG", help="For a model with several directions.")
@click.option(
    "--beam",
    "beams",
    type=click.IntRange(1, MAX_BEAM),
    multiple=True,
    help="Besides a model's own.",
)
@click.option("--csv", type=click.Path(dir_okay=False, path_type=Path), help="Write a table too.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
@encoding_option
def compare(
    systems: Sequence[Path],
    references: Path,
    source: str | None,
    target: str | None,
    beams: Sequence[int],
    csv: Path | None,
    as_json: bool,
    encoding: str,
    **others: Path | None,
) -> None:
    """Compare output files and model folders. The p-values are against the first."""
    wanted = lines_of(references, encoding)
    check_scorable(str(references), wanted)
    read = partial(_lines, count=len(wanted), encoding=encoding)
    given = {name: read(path) for name, path in others.items() if path}
    if csv and (csv.exists() or not csv.parent.is_dir()):
        raise RefusalError(f"{csv} must be a new file, in a folder that exists.")
    if beams and not any(map(_has_a_beam, systems)):
        raise RefusalError("--beam needs a model that searches with a beam. None of these does.")
    found: list[System] = []
    for path in systems:
        if path.is_dir():
            found += _of_model(path, _direction(path, source, target), given, beams)
        else:
            found.append(System(str(path), read(path)))
    corrected = given.get("corrected", wanted if "corrected_input" in given else None)
    rows = comparison.compare(found, wanted, corrected)
    if csv:
        tables.write_csv(csv, tables.records_of(rows))
    click.echo(
        msgspec.json.format(msgspec.json.encode(rows)) if as_json else "\n".join(_text(rows))
    )


def _lines(path: Path, count: int, encoding: str) -> Lines:
    return fitted(lines_of(path, encoding), str(path), count)


def _has_a_beam(path: Path) -> bool:
    return path.is_dir() and "beam" in read_manifest(path).recipe.settings


def _direction(folder: Path, source: str | None, target: str | None) -> Direction:
    known = read_manifest(folder).directions
    asked = [parse_code(each) if each else None for each in (source, target)]
    fitting = [e for e in known if asked[0] in (None, e.source) and asked[1] in (None, e.target)]
    if len(fitting) != 1:
        raise RefusalError(
            f"{folder} translates from {', '.join(map(str, known))}. Choose one with --source and "
            "--target."
        )
    return fitting[0]


def _of_model(
    folder: Path, direction: Direction, given: dict[str, Lines], beams: Sequence[int]
) -> Iterator[System]:
    if "input" not in given:
        raise RefusalError(f"{folder} is a model. Give the sources with --input.")
    model = load_model(folder)
    return comparison.systems_of(
        str(folder),
        lambda lines, beam: model.translate(lines, direction, beam),
        given["input"],
        given.get("corrected_input"),
        model.manifest.recipe.settings.get("beam"),
        beams,
    )


def _text(rows: Sequence[Figures]) -> Iterator[str]:
    for row in rows:
        yield row["system"] + (f", beam {row['beam']}" if row["beam"] else "")
        original = "original   " if "corrected" in row else ""
        for name, title in NAMES.items():
            yield f"  {title:8}{original}{tables.described(row, name)}"
            if "corrected" in row:
                yield f"  {'':8}corrected  {tables.described(row['corrected'], name)}"
        yield f"  The output has {row['length_ratio']:.3f} times the references' characters."
    for name, title in NAMES.items():
        yield f"{title:8}{rows[0]['signatures'][name]}"
