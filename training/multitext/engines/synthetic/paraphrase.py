"""Add rows in which a model has put one language's text into other words (Billah et al., 4.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from multitext.corpus.augmenting.copies import Made, check_amounts, is_usable, with_copies
from multitext.corpus.columns import column_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.engines.material import Direction
from multitext.engines.model import Model
from multitext.engines.registry import KINDS
from multitext.engines.synthetic.rewriting import Rewrite, batches, rewritten
from multitext.formats.table import Table
from multitext.languages.wording import worded

ROUND_TRIP, MASKED = "round-trip", "masked"


class Paraphraser(NamedTuple):
    language: str
    operation: str
    rewrites: Sequence[Rewrite]
    """Each makes up to one copy of a row."""


@dataclass(frozen=True)
class Masking:
    language: str
    copies: int = 1
    rate: float = 0.1
    """The share of a text's words to hide. At least one is."""
    seed: int = 1

    def __post_init__(self) -> None:
        check_amounts(self.copies, self.rate)


def paraphrase(
    table: Table, how: Paraphraser, watcher: Watcher = UNWATCHED, *, keep_originals: bool = True
) -> Table:
    at = column_of(table, how.language)

    def made() -> Iterator[Made]:
        for batch in batches(table, watcher, worded("Paraphrasing")):
            copies = [rewritten(batch, at, each) for each in how.rewrites]
            for row, *texts in zip(batch, *copies, strict=True):
                yield row, {new: how.operation for new in texts if is_usable(new, row.texts[at])}

    return with_copies(table, how.language, made(), watcher, keep_originals=keep_originals)


def round_trip(there: Model, back: Model, direction: Direction) -> Paraphraser:
    """Translate in `direction`, and back again. One model may do both."""

    def rewrite(lines: Sequence[str]) -> list[str]:
        return back.translate(there.translate(lines, direction), direction.backwards)

    rewrite([])  # refuses a model that lacks its direction, before any work
    return Paraphraser(direction.source, ROUND_TRIP, [rewrite])


def masked(name: str, options: Masking) -> tuple[Paraphraser, str]:
    """By the masked language model of that name. Also gives the name of its exact revision."""
    KINDS["pretrained"].require_installed()
    from multitext.engines.synthetic.masking import MaskedModel

    model = MaskedModel(name)
    rewrite = partial(model.rewrite, language=options.language, rate=options.rate)
    rewrites = [partial(rewrite, seed=f"{options.seed} {copy}") for copy in range(options.copies)]
    return Paraphraser(options.language, MASKED, rewrites), model.source
