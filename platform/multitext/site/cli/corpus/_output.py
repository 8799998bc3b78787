"""A tool's files appear together or not at all, and never in the place of its sources."""

import filecmp
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from multitext.disk import SCRATCH
from multitext.errors import RefusalError
from multitext.formats import lines
from multitext.formats.output import save
from multitext.formats.registry import format_named
from multitext.formats.table import Row, Table
from multitext.languages.codes import is_full_code


@contextmanager
def drafting(output: Path, sources: Iterable[Path]) -> Iterator[Path]:
    """Yield a path at which to make a file or a folder, which becomes `output` at the end."""
    output = output.resolve()
    sources = {each.resolve() for each in sources}
    if output in sources:
        raise RefusalError(f"{output} is a source. Choose another output.")
    nearest = next(each for each in (output, *output.parents) if each.is_dir())
    with TemporaryDirectory(dir=nearest, prefix=SCRATCH) as scratch:
        draft = Path(scratch, output.name)
        yield draft
        files = [each for each in (draft, *draft.rglob("*")) if each.is_file()]
        places = [output / file.relative_to(draft) for file in files]
        _refuse_taken(places, sources)
        _refuse_leftovers(files, places)
        for file, place in zip(files, places, strict=True):
            place.parent.mkdir(parents=True, exist_ok=True)
            file.replace(place)


def write_table(table: Table, format: str, path: Path, *, with_metadata: bool = False) -> int:
    """Return how many rows were written."""
    count = 0

    def counted() -> Iterator[Row]:
        nonlocal count
        for row in table.rows:
            count += 1
            yield row

    chosen = format_named(format)
    if with_metadata and chosen.is_folder:
        chosen = replace(chosen, write=partial(lines.write, with_metadata=True))
    save(replace(table, rows=counted()), chosen, path)
    return count


def _refuse_taken(places: list[Path], sources: set[Path]) -> None:
    for place in places:
        if sources & {place.resolve(), place.parent.resolve()}:
            raise RefusalError(f"{place} would change a source. Choose another output.")
        if place.is_dir() or any(each.is_file() for each in place.parents):
            raise RefusalError(f"{place} cannot be made a file. Choose another output.")


def _refuse_leftovers(files: list[Path], places: list[Path]) -> None:
    """A line file of an earlier run would pass for parallel to those that this run changes."""
    for file, place in zip(files, places, strict=True):
        if _is_parallel(place) and not filecmp.cmp(file, place, shallow=False):
            left = {*filter(_is_parallel, place.parent.iterdir())} - {*places}
            if left:
                raise RefusalError(
                    f"{min(left)} would no longer match the new {place.name}. "
                    "Remove it, or choose another output."
                )


def _is_parallel(path: Path) -> bool:
    return path.is_file() and (is_full_code(path.name) or path.name == lines.METADATA_FILE)
