from collections.abc import Sequence
from pathlib import Path

import click

from multitext.corpus import pivoting
from multitext.formats.arguments import FILE, encoding_option
from multitext.site.cli.corpus._input import FILE_OR_FOLDER, read_table
from multitext.site.cli.corpus._output import drafting, write_table
from multitext.site.cli.corpus._running import running
from multitext.site.cli.corpus._tool import format_option, json_option, output_option


@click.command()
@click.argument("corpora", nargs=-1, type=FILE_OR_FOLDER)
@click.option(
    "--pair",
    "pairs",
    type=(FILE, FILE),
    multiple=True,
    metavar="FILE FILE",
    help="A bitext as two line files, whose names tell their languages.",
)
@click.option(
    "--labelled",
    type=(FILE_OR_FOLDER, str),
    multiple=True,
    metavar="CORPUS LANG,LANG",
    help="A corpus that does not tell its languages, such as a table without a header.",
)
@click.option("--pivot", "language", default="", metavar="LANG", help="If they share several.")
@click.option("--loose", is_flag=True, help="Overlook case, tone marks and punctuation.")
@click.option("--partial", is_flag=True, help="Keep rows that lack a language.")
@encoding_option
@output_option
@format_option
@json_option
def pivot(
    corpora: Sequence[Path],
    pairs: Sequence[tuple[Path, Path]],
    labelled: Sequence[tuple[Path, str]],
    language: str,
    loose: bool,
    partial: bool,
    encoding: str,
    output: Path,
    format: str,
    as_json: bool,
) -> None:
    """Join bitexts through the language that they share.

    Each of CORPORA is a file or a folder in any format.
    """
    given: list[tuple[Sequence[Path], Sequence[str]]] = [
        *(([path], ()) for path in corpora),
        *((pair, ()) for pair in pairs),
        *(([path], languages.split(",")) for path, languages in labelled),
    ]
    names = ["+".join(file.name for file in files) for files, _ in given]
    if len(set(names)) < len(names):
        names = ["+".join(map(str, files)) for files, _ in given]
    bitexts = {
        name: read_table(files, encoding, languages)
        for name, (files, languages) in zip(names, given, strict=True)
    }
    sources = [file for files, _ in given for file in files]
    with running(as_json) as run, drafting(output, sources) as draft:
        joined = pivoting.pivot(bitexts, pivoting.Pivoting(language, loose, partial), run.watcher)
        run.figures["rows"] = write_table(joined, format, draft)
