"""Add rows in which one language's text is changed, and the others are as they were."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from multitext.corpus.augmenting import variants
from multitext.corpus.augmenting.changes import Sentence
from multitext.corpus.augmenting.copies import check_amounts, is_usable, with_copies
from multitext.corpus.augmenting.synonyms import Synonyms
from multitext.corpus.cleaning.common_words import SHARES
from multitext.corpus.columns import column_of
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.languages.wording import worded

NO_SYNONYMS = Synonyms()


class Operation(StrEnum):
    REPLACE = "replace"
    INSERT = "insert"
    SWAP = "swap"
    DELETE = "delete"
    NO_CASE = "no-case"
    NO_PUNCTUATION = "no-punctuation"
    NO_TONES = "no-tones"
    PLAIN = "plain"
    """Without case, punctuation and tones at once."""


CHANGES: dict[Operation, Callable[[Sentence], str]] = {
    Operation.REPLACE: Sentence.replace,
    Operation.INSERT: Sentence.insert,
    Operation.SWAP: Sentence.swap,
    Operation.DELETE: Sentence.delete,
}
VARIANTS: dict[Operation, Callable[[str], str]] = {
    Operation.NO_CASE: str.lower,
    Operation.NO_PUNCTUATION: variants.without_punctuation,
    Operation.NO_TONES: variants.without_tones,
    Operation.PLAIN: variants.plain,
}
NEED_SYNONYMS = (Operation.REPLACE, Operation.INSERT)


@dataclass(frozen=True)
class Augmenting:
    language: str
    operations: Sequence[Operation] = ()
    """By default swap and delete, and with synonyms also replace and insert."""
    copies: int = 1
    """Rows to make of each row by the random operations. Each variant adds one more."""
    rate: float = 0.1
    """The share of a text's words that an operation changes. It changes at least one."""
    seed: int = 1
    keep_originals: bool = True

    def __post_init__(self) -> None:
        for each in self.operations:
            if each not in list(Operation):
                raise RefusalError(
                    worded(
                        "{name} is no operation. Choose from {names}.",
                        name=repr(each),
                        names=", ".join(Operation),
                    )
                )
        check_amounts(self.copies, self.rate)


def augment(
    table: Table,
    options: Augmenting,
    watcher: Watcher = UNWATCHED,
    *,
    synonyms: Synonyms = NO_SYNONYMS,
) -> Table:
    at = column_of(table, options.language)
    possible = [each for each in CHANGES if synonyms or each not in NEED_SYNONYMS]
    if set(options.operations) & set(CHANGES).difference(possible):
        raise RefusalError(
            worded("To replace or insert words, give a word list or glossary of synonyms.")
        )
    options = replace(options, operations=options.operations or possible)
    made = (
        (row, _made_of(row.texts[at], row.id, options, synonyms))
        for row in watcher.track(table.rows, worded("Augmenting"))
    )
    return with_copies(
        table, options.language, made, watcher, keep_originals=options.keep_originals
    )


def _made_of(text: str, id: str, options: Augmenting, synonyms: Synonyms) -> dict[str, Operation]:
    """New texts, all different, and the operation that made each."""
    made: dict[str, Operation] = {}

    def keep(new: str, operation: Operation) -> bool:
        if is_kept := new not in made and is_usable(new, text):
            made[new] = operation
        return is_kept

    if changes := [each for each in CHANGES if each in options.operations]:
        # A seed for each row, so that adding or removing a row changes no other's copies.
        chance = Random(f"{options.seed} {id}")  # noqa: S311
        sentence = Sentence(text, options.rate, chance, synonyms, SHARES.get(options.language, ()))
        for _ in range(options.copies):
            for operation in chance.sample(changes, len(changes)):
                if keep(CHANGES[operation](sentence), operation):
                    break
    for operation, vary in VARIANTS.items():
        if operation in options.operations:
            keep(vary(text), operation)
    return made
