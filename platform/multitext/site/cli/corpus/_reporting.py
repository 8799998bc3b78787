"""Write a report and its plots, with the site's fonts inside them."""

from collections.abc import Iterable
from pathlib import Path

import click

import multitext.web
from multitext.corpus.describing.figures import Figure
from multitext.corpus.plots.fonts import standalone

FONTS = Path(multitext.web.__file__).with_name("static") / "web" / "fonts.css"

report_option = click.option(
    "--output", type=click.Path(path_type=Path), help="A folder for an HTML report and SVG plots."
)


def write_report(folder: Path, name: str, html: str) -> None:
    folder.mkdir()
    (folder / f"{name}.html").write_text(html, "utf-8")


def write_figures(folder: Path, language: str, figures: Iterable[Figure]) -> None:
    for each in figures:
        (folder / f"{language}.{each.name}.svg").write_text(standalone(each.svg, FONTS), "utf-8")
