"""A file of facts about segments: a header, then a line per segment, with tabs between values."""

from typing import IO

from multitext.errors import RefusalError
from multitext.formats.decoding import read_lines

Metadata = dict[str, str]


def read(stream: IO[bytes], name: str, encoding: str = "utf-8") -> list[Metadata]:
    """Each segment's values by their column's name. An empty line keeps its place."""
    rows = (
        [cell.strip() for cell in line.split("\t")] for line in read_lines(stream, name, encoding)
    )
    header = next(rows, [""])
    named = [column for column in header if column]
    if not named or len(set(named)) < len(named):
        raise RefusalError(f"The first line of {name} must name each column once, as in: url")
    found: list[Metadata] = []
    for number, cells in enumerate(rows, 2):
        values = {column: cell for column, cell in zip(header, cells, strict=False) if cell}
        if "" in values or any(cells[len(header) :]):
            raise RefusalError(f"Line {number} of {name} has a value in a column without a name.")
        # A document's segments share one object, so memory grows with the documents.
        found.append(found[-1] if found[-1:] == [values] else values)
    return found
