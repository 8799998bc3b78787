"""Tell a corpus's back-translations from its other pairs, so that training can tag them."""

from collections.abc import Iterable

from multitext.engines.material import Bitext, Direction, Pair
from multitext.formats.marks import back_translated_language
from multitext.formats.table import Row


def bitexts_of(
    name: str, direction: Direction, rows: Iterable[Row], repeats: int = 1
) -> list[Bitext]:
    """Each row has a source and a target. Nothing is learned towards a back-translated text."""
    pairs: dict[bool, list[Pair]] = {False: [], True: []}
    for row in rows:
        (source, target), made = row.texts, back_translated_language(row)
        if source.strip() and target.strip() and made != direction.target:
            pairs[made == direction.source].append((source, target))
    return [
        Bitext(name, direction, found, repeats, is_back_translated)
        for is_back_translated, found in pairs.items()
        if found
    ]
