"""The `model` commands that make text. They read, write and report as the corpus tools do."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from multitext.corpus.watching import Watcher
from multitext.engines.commands.files import FOLDER
from multitext.engines.material import Direction
from multitext.engines.model import load_model
from multitext.engines.synthetic import back_translation, languages, paraphrase
from multitext.engines.synthetic.paraphrase import Masking, Paraphraser
from multitext.formats.table import Table
from multitext.languages.codes import parse_code
from multitext.site.cli.corpus._tool import run_tool, tool_options
from multitext.site.cli.printing import say

code_option = partial(click.option, required=True, metavar="LANG", type=parse_code)
model_option = partial(click.option, "--model", "folder", required=True, type=FOLDER)
originals_option = click.option("--originals/--no-originals", "keep", default=True)


@click.command("back-translate")
@model_option(help="It translates from the text's language.")
@code_option("--source", help="The language of the text.")
@code_option("--target", help="The language that the model writes.")
@tool_options
def back_translate(folder: Path, source: str, target: str, **shared: Any) -> None:
    """Make synthetic pairs of monolingual text. Training tags them."""

    def tool(table: Table, direction: Direction, watcher: Watcher) -> Table:
        return back_translation.back_translate(table, load_model(folder), direction, watcher)

    run_tool(tool, Direction(source, target), **shared)


@click.command("add-language")
@model_option(help="It translates or transliterates.")
@code_option("--source")
@code_option("--target")
@code_option("--code", required=False, help="For the new language, if the corpus has the target.")
@tool_options
def add_language(folder: Path, source: str, target: str, code: str | None, **shared: Any) -> None:
    """Add a language to a corpus, marked as machine-made."""

    def tool(table: Table, direction: Direction, watcher: Watcher) -> Table:
        return languages.add_language(table, load_model(folder), direction, watcher, code or "")

    run_tool(tool, Direction(source, target), **shared)


@click.command("round-trip")
@model_option(help="For the way there.")
@click.option("--back", type=FOLDER, help="For the way back, if that is another model.")
@code_option("--side", help="The language to change.")
@code_option("--through", help="The language on the way.")
@originals_option
@tool_options
def round_trip(folder: Path, back: Path | None, side: str, through: str, **shared: Any) -> None:
    """Add synthetic rows, by translating there and back."""
    load = cache(load_model)
    how = paraphrase.round_trip(load(folder), load(back or folder), Direction(side, through))
    _paraphrase(how, **shared)


@click.command(context_settings={"show_default": True})
@click.option("--model", required=True, help="A masked language model: OWNER/MODEL or ./FOLDER.")
@code_option("--side", help="The language to change.")
@click.option("--copies", default=Masking.copies, help="Rows to make of each row.")
@click.option("--rate", default=Masking.rate, help="The share of words to hide.")
@click.option("--seed", default=Masking.seed)
@originals_option
@tool_options
def mask(model: str, side: str, copies: int, rate: float, seed: int, **shared: Any) -> None:
    """Add synthetic rows, with words from a language model."""
    how, source = paraphrase.masked(model, Masking(side, copies, rate, seed))
    say(f"Model: {source}")
    _paraphrase(how, **shared)


def _paraphrase(how: Paraphraser, keep: bool, **shared: Any) -> None:
    run_tool(partial(paraphrase.paraphrase, keep_originals=keep), how, **shared)


COMMANDS = (back_translate, round_trip, mask, add_language)
