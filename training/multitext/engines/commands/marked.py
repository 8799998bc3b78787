"""Read a pair of line files with the marks that `model back-translate` has left beside them."""

from collections.abc import Sequence
from pathlib import Path

from multitext.engines.commands.files import bitext_of
from multitext.engines.material import Bitext, Direction
from multitext.engines.synthetic.tagging import bitexts_of
from multitext.errors import RefusalError
from multitext.formats import metadata
from multitext.formats.lines import METADATA_FILE, abreast
from multitext.formats.marks import SYNTHETIC
from multitext.formats.table import Row
from multitext.languages.wording import counted


def marked_bitexts_of(paths: Sequence[Path], direction: Direction, encoding: str) -> list[Bitext]:
    whole, beside = bitext_of(paths, direction, encoding), paths[0].with_name(METADATA_FILE)
    # Only a file that is named for its language is part of the folder's corpus.
    if paths[0].name != direction.source or not beside.is_file():
        return [whole]
    with beside.open("rb") as stream:
        marks = metadata.read(stream, str(beside), encoding)
    if not any(SYNTHETIC in each for each in marks):
        return [whole]
    pairs = [row.texts for row in abreast(paths, encoding)]
    if len(pairs) != len(marks):
        raise RefusalError(
            f"{beside} marks {counted(len(marks), 'line')} but {paths[0]} has {len(pairs):,}. "
            "Change synthetic files only with `multitext corpus`, which keeps their marks."
        )
    rows = (Row("", *each) for each in zip(pairs, marks, strict=True))
    return bitexts_of(whole.name, direction, rows)
