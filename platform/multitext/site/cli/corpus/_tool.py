"""The command of a tool that makes one corpus, or several, out of one.

@click.command()
@click.option("--seed", default=1)
@tool_options
def shuffle(seed: int, **shared: Any) -> None:
    run_tool(shuffled, Options(seed), **shared)
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import click

from multitext.corpus.matching.keys import SIMILARITY
from multitext.corpus.watching import Watcher
from multitext.formats.arguments import encoding_option
from multitext.formats.registry import FORMATS, format_named
from multitext.formats.table import Table
from multitext.site.cli.corpus._input import files_argument, languages_option, read_table
from multitext.site.cli.corpus._output import drafting, write_table
from multitext.site.cli.corpus._running import running
from multitext.site.cli.stacking import stacked

Options = TypeVar("Options")


json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, not a list or a table."
)
format_option = click.option(
    "--format", default="lines", type=click.Choice(list(FORMATS)), help="Of the output."
)
similarity_option = click.option(
    "--similarity",
    default=SIMILARITY,
    show_default=True,
    help="Near-duplicates have this percentage of their letters in common.",
)
output_option = click.option(
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="A folder for `lines` or for several corpora, otherwise a file.",
)


tool_options = stacked(
    files_argument, languages_option, encoding_option, output_option, format_option, json_option
)
"""The arguments and options that `run_tool` takes."""


def run_tool(
    tool: Callable[[Table, Options, Watcher], Table | Mapping[str, Table]],
    options: Options,
    *,
    files: Sequence[Path],
    languages: Sequence[str],
    encoding: str,
    output: Path,
    format: str,
    as_json: bool,
) -> None:
    with running(as_json) as run, drafting(output, files) as draft:
        made = tool(read_table(files, encoding, languages), options, run.watcher)
        if isinstance(made, Table):
            run.figures["rows"] = write_table(made, format, draft)
        else:
            suffix = "" if format_named(format).is_folder else format_named(format).suffix
            run.figures["rows"] = {
                name: write_table(table, format, draft / f"{name}{suffix}")
                for name, table in made.items()
            }
