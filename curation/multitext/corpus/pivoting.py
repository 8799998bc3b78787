"""Join bitexts through a language that they share (Dabre and Sukhoo 2022)."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from multitext.corpus.columns import column_of, shared_language
from multitext.corpus.matching.keys import bare
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.text.typed import clean_typed, is_blank


@dataclass(frozen=True)
class Pivoting:
    pivot: str = ""
    """The language to join by, if the corpora share several."""
    loose: bool = False
    """Whether pivot texts may differ in case, tone marks and punctuation."""
    partial: bool = False
    """Whether to keep rows that lack a language."""


@dataclass
class Joined:
    texts: dict[str, str] = field(default_factory=dict)
    parts: list[tuple[str, Row]] = field(default_factory=list)
    """The rows that it is made of, each with its bitext's name."""


def pivot(bitexts: Mapping[str, Table], options: Pivoting, watcher: Watcher = UNWATCHED) -> Table:
    """One corpus of all the languages. A row has its first part's id, and all its parts' metadata.

    Where a pivot text has several translations, the first go together, then the second: every
    combination would multiply a dictionary's senses.
    """
    if len(bitexts) < 2:
        raise RefusalError(worded("Give at least two bitexts to join."))
    language = options.pivot or shared_language(bitexts)
    others = (each for table in bitexts.values() for each in table.columns)
    columns = list(dict.fromkeys([language, *others]))
    join = _Join(language, options.loose, watcher)
    for name, table in bitexts.items():
        join.add(name, table)

    def rows() -> Iterator[Row]:
        for joined in join.rows:
            lacking = [each for each in columns if each not in joined.texts]
            if lacking and not options.partial:
                for name, part in joined.parts:
                    watcher.drop(
                        part, "unmatched", worded("no {names}", names=", ".join(lacking)), name
                    )
            else:
                name, first = joined.parts[0]
                prefix = "" if name == next(iter(bitexts)) else f"{name}:"  # ids must stay apart
                texts = [joined.texts.get(each, "") for each in columns]
                facts = ChainMap(*(dict(part.metadata) for _, part in joined.parts))
                yield Row(prefix + first.id, texts, dict(facts))

    fields = dict.fromkeys(each for table in bitexts.values() for each in table.metadata)
    return Table(columns, rows(), list(fields), has_ids=True)


class _Join:
    def __init__(self, language: str, loose: bool, watcher: Watcher) -> None:
        self.rows: list[Joined] = []
        self._language, self._watcher = language, watcher
        self._key = bare if loose else lambda text: " ".join(clean_typed(text).split())
        self._by_key: dict[str, list[Joined]] = defaultdict(list)
        self._passed: dict[tuple[str, ...], int] = {}
        self._seen: dict[tuple[str, frozenset[tuple[str, str]]], tuple[str, str]] = {}

    def add(self, name: str, table: Table) -> None:
        at = column_of(table, self._language, name)
        for row in self._watcher.track(table.rows, worded("Joining {name}", name=name)):
            cells = zip(table.columns, row.texts, strict=True)
            texts = {column: text for column, text in cells if not is_blank(text)}
            if texts.pop(self._language, None) is None or not texts:
                self._watcher.drop(row, "empty", source=name)
                continue
            key = self._key(row.texts[at])
            first = self._seen.setdefault((key, frozenset(texts.items())), (name, row.id))
            if first != (name, row.id):
                self._watcher.drop(
                    row, "duplicate", worded("same as {row}", row=":".join(first)), name
                )
                continue
            joined = self._place(key, texts)
            joined.texts |= texts
            joined.texts.setdefault(self._language, row.texts[at])
            joined.parts.append((name, row))

    def _place(self, key: str, texts: dict[str, str]) -> Joined:
        """The next row of this pivot text in which the texts would replace no others."""
        rows, kind = self._by_key[key], (key, *texts)
        at = self._passed.get(kind, 0)
        while at < len(rows) and any(rows[at].texts.get(k, v) != v for k, v in texts.items()):
            at += 1
        self._passed[kind] = at + 1
        if at == len(rows):
            rows.append(Joined())
            self.rows.append(rows[at])
        return rows[at]
