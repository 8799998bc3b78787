from pathlib import Path

import click

from multitext.engines.commands.files import FOLDER
from multitext.engines.material import Direction
from multitext.engines.model import ENGINE, MANIFEST, load_model
from multitext.errors import RefusalError
from multitext.formats.arguments import FILE, encoding_option, lines_of
from multitext.languages.codes import parse_code


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--source", required=True, metavar="LANG")
@click.option("--target", required=True, metavar="LANG")
@click.option("--input", required=True, type=FILE)
@click.option("--output", required=True, type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--beam", type=int, help="In place of the recipe's.")
@encoding_option
def translate(
    folder: Path,
    source: str,
    target: str,
    input: Path,
    output: str,
    beam: int | None,
    encoding: str,
) -> None:
    """Translate a line file with the model in FOLDER."""
    if output != "-":
        _check_output(Path(output).resolve(), input, folder)
    direction = Direction(parse_code(source), parse_code(target))
    lines = load_model(folder).translate(lines_of(input, encoding), direction, beam)
    with click.open_file(output, "wb", atomic=True) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def _check_output(output: Path, input: Path, folder: Path) -> None:
    if not output.parent.is_dir():
        raise RefusalError(
            f"There is no folder {output.parent}. Make it, or choose another output."
        )
    sources = (input, folder / MANIFEST, folder / ENGINE)
    if any(output.is_relative_to(each.resolve()) for each in sources):
        raise RefusalError(f"{output} would change the input or the model. Choose another output.")
