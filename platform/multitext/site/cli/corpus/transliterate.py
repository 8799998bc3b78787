from pathlib import Path
from typing import Any

import click

from multitext.corpus.transliteration import transliterate as transliteration
from multitext.corpus.transliteration.rules import included
from multitext.corpus.transliteration.transliterate import Transliterating
from multitext.errors import RefusalError
from multitext.formats.arguments import lines_of
from multitext.site.cli.corpus._tool import run_tool, tool_options


@click.command()
@click.option(
    "--rules", required=True, metavar="NAME|FILE", help=f"Your own, or: {', '.join(included())}."
)
@click.option("--side", default="", metavar="LANG", help="If several have the rules' script.")
@click.option("--target", default="", metavar="LANG", help="The new language's code.")
@tool_options
def transliterate(rules: str, side: str, target: str, **shared: Any) -> None:
    """Add a language in another script, made by a table of rules."""
    own = rules not in included() and Path(rules).is_file()
    if own and Path(rules).resolve() == shared["output"].resolve():
        raise RefusalError(f"{rules} holds the rules. Choose another output.")
    text = "".join(f"{line}\n" for line in lines_of(Path(rules), "utf-8")) if own else ""
    run_tool(transliteration.transliterate, Transliterating(rules, text, side, target), **shared)
