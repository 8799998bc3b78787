"""Read the line files that the commands are given."""

from collections.abc import Sequence
from pathlib import Path

import click

from multitext.engines.material import Bitext, Direction
from multitext.formats import lines

FOLDER = click.Path(file_okay=False, path_type=Path)


def bitext_of(paths: Sequence[Path], direction: Direction, encoding: str) -> Bitext:
    """A line that is blank on either side is left out."""
    with paths[0].open("rb") as source, paths[1].open("rb") as target:
        # A table has each language once, but an edit log has one language twice.
        columns = direction if direction.source != direction.target else ("qaa_Zzzz", "qab_Zzzz")
        files = map(lines.LineFile, map(str, paths), (source, target), columns)
        rows = lines.read(list(files), encoding).rows
        pairs = [(s, t) for s, t in (row.texts for row in rows) if s.strip() and t.strip()]
    return Bitext(paths[0].name, direction, pairs)
