"""Read line files that are versions of one text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from multitext.site.cli.corpus._input import read_table


def read_versions(files: Sequence[Path], encoding: str) -> Iterator[Sequence[str]]:
    """Their language does not matter, so each is read as a variety of an undetermined one."""
    varieties = [f"und_Zyyy_version{number}" for number in range(len(files))]
    return (row.texts for row in read_table(files, encoding, varieties).rows)
