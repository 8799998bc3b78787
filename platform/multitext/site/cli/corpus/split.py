from typing import Any

import click

from multitext.corpus.splitting import split as splitting
from multitext.corpus.splitting.split import Method, Splitting
from multitext.site.cli.corpus._tool import run_tool, similarity_option, tool_options


@click.command(context_settings={"show_default": True})
@click.option("--method", default="random", type=click.Choice([each.value for each in Method]))
@click.option("--dev", default=Splitting.dev, help="A share of the rows, or their number.")
@click.option("--test", default=Splitting.test, help="A share of the rows, or their number.")
@click.option("--seed", default=Splitting.seed)
@click.option("--side", default="", metavar="LANG", help="Whose words count, if not the first's.")
@click.option("--by", default="", metavar="FIELD", help="Stratify by this metadata, not by length.")
@click.option("--together", default="", metavar="FIELD", help="Never part rows with one value.")
@similarity_option
@tool_options
def split(
    method: str,
    dev: float,
    test: float,
    seed: int,
    side: str,
    by: str,
    together: str,
    similarity: int,
    **shared: Any,
) -> None:
    """Split a corpus into train, dev and test.

    No two of them share a sentence or a near-duplicate, in any language.
    """
    options = Splitting(Method(method), dev, test, seed, side, by, together, similarity)
    run_tool(splitting.split, options, **shared)
