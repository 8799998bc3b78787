from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from multitext.corpus.describing.figures import maps_of
from multitext.corpus.describing.report import vectors_report
from multitext.corpus.describing.vectors import Embedding, explore, train
from multitext.corpus.watching import Watcher
from multitext.formats.arguments import encoding_option
from multitext.site.cli.corpus._input import files_argument, languages_option, read_table
from multitext.site.cli.corpus._output import drafting
from multitext.site.cli.corpus._reporting import FONTS, report_option, write_figures, write_report
from multitext.site.cli.corpus._running import progress_bar
from multitext.site.cli.corpus._tool import json_option
from multitext.site.cli.printing import print_json, print_records


@click.command(context_settings={"show_default": True})
@files_argument
@click.option("--side", "language", default="", metavar="LANG", help="If not the first language.")
@click.option("--word", "words", multiple=True, help="Find this word's nearest words. Repeatable.")
@click.option("--neighbours", default=Embedding.neighbours, help="How many to find for a word.")
@click.option("--map-words", default=Embedding.map_words, help="How many words the map shows.")
@click.option("--min-count", default=Embedding.min_count, help="Rarer words get no vector.")
@click.option("--dimensions", default=Embedding.dimensions)
@click.option("--window", default=Embedding.window)
@click.option("--epochs", default=Embedding.epochs)
@click.option("--seed", default=Embedding.seed)
@report_option
@languages_option
@encoding_option
@json_option
def vectors(
    files: Sequence[Path],
    output: Path | None,
    languages: Sequence[str],
    encoding: str,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Learn word vectors (word2vec), list nearest words, and map them with t-SNE."""
    options = Embedding(**chosen)
    table = read_table(files, encoding, languages)
    with progress_bar() as progress:
        learned = train(table, options, Watcher(progress))
    space = explore(learned, options.language or table.columns[0], options)
    if output:
        with drafting(output, files) as draft:
            write_report(draft, f"{space.language}.vectors", vectors_report(space, FONTS))
            write_figures(draft, space.language, maps_of(space))
            learned.save_word2vec_format(str(draft / f"{space.language}.vec"))
    if as_json:
        print_json(asdict(space))
    else:
        print_records(
            [
                {"word": each.word, "near": word, "cosine": cosine}
                for each in space.neighbourhoods
                for word, cosine in each.nearest
            ]
        )
