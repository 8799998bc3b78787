from typing import Any

import click

from multitext.corpus.counting import Unit
from multitext.corpus.sentences.paragraphs import Sentences, to_sentences
from multitext.site.cli.corpus._tool import run_tool, tool_options


@click.command(context_settings={"show_default": True})
@click.option("--by-length", is_flag=True, help="Align by length what does not pair off.")
@click.option(
    "--min-ratio",
    default=Sentences.min_ratio,
    help="Of a sentence's length to the first language's.",
)
@click.option("--max-ratio", default=Sentences.max_ratio)
@click.option("--unit", default=Sentences.unit.value, type=click.Choice([u.value for u in Unit]))
@click.option("--also", default="", metavar="SIGNS", help="More signs that end a sentence.")
@click.option("--abbreviation", multiple=True, help="A word whose dot ends no sentence.")
@tool_options
def sentences(
    by_length: bool,
    min_ratio: float,
    max_ratio: float,
    unit: str,
    also: str,
    abbreviation: tuple[str, ...],
    **shared: Any,
) -> None:
    """Split parallel paragraphs into parallel sentences.

    A paragraph stays whole unless every language has as many sentences, of like lengths.
    """
    words = [each.removesuffix(".") for each in abbreviation]
    options = Sentences(min_ratio, max_ratio, Unit(unit), by_length, also, words)
    run_tool(to_sentences, options, **shared)
