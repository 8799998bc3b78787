"""The four ways to split. Each puts the groups of rows in an order, and then they are dealt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from multitext.corpus.columns import column_of
from multitext.corpus.matching.keys import SIMILARITY
from multitext.corpus.matching.near import check_similarity
from multitext.corpus.splitting import groups
from multitext.corpus.splitting.dealing import Group, deal, first_that_fit
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import grouped, worded, worded_plural
from multitext.text.typed import is_blank
from multitext.text.words import fold, words


class Method(StrEnum):
    RANDOM = "random"
    STRATIFIED = "stratified"
    """Each split has the same mix of a metadata field's values, or else of lengths."""
    LONGEST = "longest"
    """Dev and test get the longest sentences that every language has (Dabre and Sukhoo 2022)."""
    VOCABULARY = "vocabulary"
    """Each split has its share of the words that occur once (Galarreta et al. 2017)."""


@dataclass(frozen=True)
class Splitting:
    method: Method = Method.RANDOM
    dev: float = 0.1
    """A share of the rows if it is below 1, otherwise their number."""
    test: float = 0.1
    seed: int = 1
    language: str = ""
    """Whose words are counted: by default the first language's."""
    by: str = ""
    """The metadata field to stratify by."""
    together: str = ""
    """A metadata field, such as the document, whose rows stay in one split."""
    similarity: int = SIMILARITY

    def __post_init__(self) -> None:
        check_similarity(self.similarity)
        if self.method not in list(Method):
            raise RefusalError(
                worded(
                    "{method} is not a method. Choose from {names}.",
                    method=repr(self.method),
                    names=", ".join(Method),
                )
            )
        if not all(
            0 <= size < 1 or (size >= 1 and size % 1 == 0) for size in (self.dev, self.test)
        ):
            raise RefusalError(
                worded("A split's size is a share, such as 0.1, or a number of rows.")
            )
        if self.by and self.method != Method.STRATIFIED:
            raise RefusalError(worded("Only a stratified split goes by a metadata field."))


def split(table: Table, options: Splitting, watcher: Watcher = UNWATCHED) -> dict[str, Table]:
    """Train, dev and test, each in the corpus's order. Every row is in one of them."""
    column = column_of(table, options.language) if options.language else 0
    rows = list(watcher.track(table.rows, worded("Reading")))
    quotas = _quotas(len(rows), options)
    strata = _field(rows, options.by) if options.by else None
    found = groups.group(len(rows), _links(rows, table.columns, options, watcher))
    chance = Random(options.seed)  # noqa: S311
    chance.shuffle(found)
    found = [group for group in found if len(group) <= max(quotas.values())]  # the rest train
    if options.method == Method.LONGEST:
        found = _longest(found, rows, column, room=sum(quotas.values()))
        chance.shuffle(found)
    elif strata:
        found.sort(key=lambda group: strata[group[0]])
    elif options.method != Method.RANDOM:
        _stratify(found, [row.texts[column] for row in rows], options.method)
    dealt = deal(found, {"train": max(0, sum(map(len, found)) - sum(quotas.values()))} | quotas)

    for name, quota in quotas.items():
        if 2 * len(dealt[name]) < quota:
            raise RefusalError(
                worded(
                    "Only {count} of {quota} rows can go to {name}, since so many rows must stay "
                    "together. Ask for fewer, or raise the similarity.",
                    count=grouped(len(dealt[name])),
                    quota=grouped(quota),
                    name=name,
                )
            )
    dealt["train"] = list(set(range(len(rows))).difference(dealt["dev"], dealt["test"]))
    return {
        name: replace(table, rows=[rows[index] for index in sorted(dealt[name])])
        for name in ("train", "dev", "test")
    }


def _quotas(count: int, options: Splitting) -> dict[str, int]:
    sizes = {"dev": options.dev, "test": options.test}
    quotas = {
        name: max(1, round(size * count)) if 0 < size < 1 else int(size)
        for name, size in sizes.items()
    }
    if sum(quotas.values()) >= count:
        raise RefusalError(
            worded_plural(
                "The corpus has {count} row. With {dev} for dev and {test} for test, none is left "
                "to train on.",
                "The corpus has {count} rows. With {dev} for dev and {test} for test, none is "
                "left to train on.",
                count,
                dev=grouped(quotas["dev"]),
                test=grouped(quotas["test"]),
            )
        )
    return quotas


def _links(
    rows: Sequence[Row], languages: Sequence[str], options: Splitting, watcher: Watcher
) -> Iterator[groups.Links]:
    if options.together:
        yield groups.equal(_field(rows, options.together))
    for column, language in enumerate(watcher.track(languages, worded("Languages"), every=1)):
        texts = [row.texts[column] for row in rows]
        yield from groups.alike(texts, options.similarity, watcher)
        yield groups.holding(texts, language, watcher)


def _field(rows: Sequence[Row], name: str) -> list[str]:
    values = [row.metadata.get(name, "") for row in rows]
    if not any(values):
        known = ", ".join(sorted({each for row in rows for each in row.metadata})) or "none"
        raise RefusalError(
            worded(
                "No row has the metadata field {name}. The fields are: {known}.",
                name=repr(name),
                known=known,
            )
        )
    return values


def _longest(found: list[Group], rows: Sequence[Row], column: int, room: int) -> list[Group]:
    """A group is as good as its worst row, which would come along."""
    ranks = [(not any(map(is_blank, row.texts)), len(words(row.texts[column]))) for row in rows]
    found.sort(key=lambda group: min(ranks[index] for index in group), reverse=True)
    return first_that_fit(found, room)


def _stratify(found: list[Group], texts: Sequence[str], method: Method) -> None:
    """Sort the groups by their length, and for the vocabulary first by their words of their own."""

    def words_of(group: Group) -> list[str]:
        return words(fold(texts[group[0]]))

    found.sort(key=lambda group: len(words_of(group)))
    if method == Method.VOCABULARY:
        holders = Counter(word for group in found for word in set(words_of(group)))
        found.sort(key=lambda group: sum(holders[word] == 1 for word in words_of(group)))
