"""An edit log as pairs of a text before and after a review, from which a model learns to edit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.marks import MACHINE_MADE, as_machine_made, machine_made_languages
from multitext.formats.table import Row, Table
from multitext.languages.codes import parse_code
from multitext.languages.wording import worded
from multitext.text.typed import clean_typed, is_blank


@dataclass(frozen=True)
class Pairing:
    language: str
    """The columns are its varieties `before` and `after`, as in `nqo_Nkoo_before`."""
    to_final: bool = False
    """Whether to pair each version with the last one, and not with the next."""
    keep_unchanged: bool = False
    """Whether a review that changed nothing makes a pair too."""

    def __post_init__(self) -> None:
        parse_code(self.language)


def edit_pairs(versions: Table, options: Pairing, watcher: Watcher = UNWATCHED) -> Table:
    """The columns are versions, the earliest first. An empty text is a version not yet made."""
    if len(versions.columns) < 2:
        raise RefusalError(worded("An edit log has at least two versions."))
    language = "_".join(parse_code(options.language).split("_")[:2])
    sides = [f"{language}_before", f"{language}_after"]
    rows = watcher.track(versions.rows, worded("Pairing"))
    return replace(
        versions,
        columns=sides,
        rows=(pair for row in rows for pair in _pairs(row, versions.columns, sides, options)),
        metadata=list(dict.fromkeys([*versions.metadata, "segment", "before", "after"])),
        has_ids=True,
        labels={},
    )


def _pairs(
    row: Row, versions: Sequence[str], sides: Sequence[str], options: Pairing
) -> Iterator[Row]:
    """The mark of a machine's version goes to the side that holds it."""
    of_machines = {n for n, name in enumerate(versions, 1) if name in machine_made_languages(row)}
    shared = {name: value for name, value in row.metadata.items() if name != MACHINE_MADE}
    made = [(number, text) for number, text in enumerate(row.texts, 1) if not is_blank(text)]
    steps = [(each, made[-1]) for each in made[:-1]] if options.to_final else pairwise(made)
    seen = set()
    for (first, before), (second, after) in steps:
        pair = (clean_typed(before), clean_typed(after))
        if pair not in seen and (options.keep_unchanged or pair[0] != pair[1]):
            seen.add(pair)
            facts = {"segment": row.id, "before": f"v{first}", "after": f"v{second}"}
            numbered = zip(sides, (first, second), strict=True)
            marked = (side for side, number in numbered if number in of_machines)
            new = Row(f"{row.id}.{first}", [before, after], shared | facts)
            yield as_machine_made(new, *marked)
