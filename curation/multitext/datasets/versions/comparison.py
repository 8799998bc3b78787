"""Compare a dataset with a table that is to replace it. Nothing is stored."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import NamedTuple

from multitext.datasets import queries, storing
from multitext.datasets.models import CONTRIBUTED, Dataset, Segment, SegmentChange
from multitext.datasets.origins import unlabelled
from multitext.datasets.versions.matching import Pairs, in_place, match
from multitext.datasets.versions.outline import Outline
from multitext.datasets.versions.spool import Spool
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.organizations.bulk import batches

CHARACTERS_COMPARED = 300

Kind = SegmentChange.Kind


class Difference(NamedTuple):
    """A `SegmentChange` that is yet to be made. A segment that is yet to be added has the id 0."""

    segment_id: int
    kind: str
    old_position: int
    new_position: int
    old_key: str
    new_key: str
    before: Mapping[str, str]
    after: Mapping[str, str]
    metadata: Mapping[str, str]

    def as_row(self) -> tuple[int | str, ...]:
        documents = map(storing.as_json, (self.before, self.after, self.metadata))
        return *self[:6], *documents


class Page(NamedTuple):
    """Some rows of the table, the id of each one's segment, and the differences among them."""

    rows: Sequence[Row]
    segment_ids: Sequence[int]
    differences: Sequence[Difference]


@contextmanager
def compare(dataset: Dataset, table: Table) -> Iterator["Comparison"]:
    with TemporaryFile() as spool:
        yield Comparison(dataset, table, Spool(spool))


class Comparison:
    """The table's languages replace the dataset's. Languages that it lacks keep their texts."""

    def __init__(self, dataset: Dataset, table: Table, spool: Spool) -> None:
        table, self.origins = unlabelled(table)
        self.dataset, self.languages, self._spool = dataset, table.columns, spool
        self._columns = queries.columns_of(dataset)
        self.replaced = [each for each in self._columns if each.language in table.columns]
        self.kept = [each for each in self._columns if each not in self.replaced]
        if not self.replaced:
            raise RefusalError(
                worded(
                    "{dataset} has none of {names}, so these files are no version of it. Add them "
                    "as languages, or correct their language.",
                    dataset=dataset.slug,
                    names=", ".join(table.columns),
                )
            )
        storing.check_languages(self.kept, table.columns)
        self._places = [table.columns.index(each.language) for each in self.replaced]
        self._size = queries.page_size(len(self._columns) + len(table.columns))
        self._old, self._new = Outline(len(self.replaced)), Outline(len(self.replaced))
        self._ids: list[int] = []
        self.metadata_names = dict.fromkeys(table.metadata)
        self._read(table)
        self.is_by_id = table.has_ids and not (self._old.is_numbered and self._new.is_numbered)
        self._pairs = self._pair_ids() if self.is_by_id else self._pair_texts()
        if not (self.is_by_id or self._old.is_numbered):
            self._keep_keys()
        self._keep_contributions()
        self._moved = self._pairs.keys() - in_place(self._pairs)
        self.count = len(self._new.keys)

    def pages(self) -> Iterator[Page]:
        """The table's rows in order, then the segments that it lacks."""
        for page in batches(enumerate(self._spool), self._size):
            ids = [self._ids[self._pairs[n]] if n in self._pairs else 0 for n, _ in page]
            present = queries.rows_of(Segment.objects.filter(pk__in=ids), self.replaced)
            found = (
                self._difference(line, row, pk, present.get(pk))
                for (line, row), pk in zip(page, ids, strict=True)
            )
            yield Page([row for _, row in page], ids, list(filter(None, found)))
        yield from self._removed()

    def _removed(self) -> Iterator[Page]:
        taken = set(self._pairs.values())
        languages = [each.language for each in self._columns]
        for olds in batches((n for n in range(len(self._ids)) if n not in taken), self._size):
            positions = {self._ids[old]: old + 1 for old in olds}
            rows = queries.rows_of(Segment.objects.filter(pk__in=positions), self._columns)
            removed = [
                Difference(
                    pk,
                    Kind.REMOVED,
                    positions[pk],
                    0,
                    row.id,
                    "",
                    _named(languages, row),
                    {},
                    row.metadata,
                )
                for pk, row in rows.items()
            ]
            yield Page([], [], removed)

    def _difference(self, line: int, row: Row, pk: int, old: Row | None) -> Difference | None:
        key = self._new.keys[line]
        if old is None:
            texts = _named(self.languages, row)
            return Difference(0, Kind.ADDED, 0, line + 1, "", key, {}, texts, row.metadata)
        before, after = {}, {}
        for column, was, now in zip(self.replaced, old.texts, self._shared(row), strict=True):
            if was != now:
                before[column.language], after[column.language] = was, now
        metadata = row.metadata if self.metadata_names else old.metadata
        if before:
            kind = Kind.CHANGED
        elif line in self._moved:
            kind = Kind.MOVED
        elif metadata != old.metadata:
            kind = Kind.DESCRIBED
        elif (line, key) != (self._pairs[line], old.id):
            kind = Kind.SHIFTED
        else:
            return None
        position = self._pairs[line] + 1
        return Difference(pk, kind, position, line + 1, old.id, key, before, after, metadata)

    def _read(self, table: Table) -> None:
        has_text = False
        for rows in batches(table.rows, self._size):
            storing.check_count(len(self._new.keys) + len(rows))
            self._spool.extend(rows)
            for row in rows:
                self._new.add(row.id, self._shared(row))
            has_text = has_text or any(any(row.texts) for row in rows)
            self.metadata_names |= {name: None for row in rows for name in row.metadata}
        if not has_text:
            raise storing.no_text()
        for page in queries.segment_pages(self.dataset, self._size):
            for pk, row in queries.rows_of(page, self.replaced).items():
                self._ids.append(pk)
                self._old.add(row.id, row.texts)

    def _shared(self, row: Row) -> list[str]:
        return [row.texts[place] for place in self._places]

    def _pair_ids(self) -> Pairs:
        olds = {key: line for line, key in enumerate(self._old.keys)}
        return {line: olds[key] for line, key in enumerate(self._new.keys) if key in olds}

    def _pair_texts(self) -> Pairs:
        def old_texts(lines: Collection[int]) -> dict[int, str]:
            texts: dict[int, str] = {}
            for page in batches(sorted(lines), self._size):
                rows = self._old_rows(page)
                texts |= {n: _start(row.texts) for n, row in zip(page, rows, strict=True)}
            return texts

        def new_texts(lines: Collection[int]) -> dict[int, str]:
            return {n: _start(self._shared(r)) for n, r in enumerate(self._spool) if n in lines}

        pairs = match(self._old.prints, self._new.prints, old_texts, new_texts)
        return {
            line: old
            for line, old in pairs.items()
            if self._old.prints[0][old] == self._new.prints[0][line]
            or not self._old.keys[old].startswith(CONTRIBUTED)
        }

    def _keep_contributions(self) -> None:
        """What members brought and the files lack follows the files' last row."""
        taken, keys = set(self._pairs.values()), enumerate(self._old.keys)
        left = (n for n, key in keys if key.startswith(CONTRIBUTED) and n not in taken)
        for olds in batches(left, self._size):
            rows = []
            for old, row in zip(olds, self._old_rows(olds), strict=True):
                texts = dict(zip(self._places, row.texts, strict=True))
                rows.append(
                    row._replace(texts=[texts.get(n, "") for n in range(len(self.languages))])
                )
                self._pairs[len(self._new.keys)] = old
                self._new.add(row.id, row.texts)
            self._spool.extend(rows)

    def _old_rows(self, lines: Sequence[int]) -> Iterable[Row]:
        segments = Segment.objects.filter(pk__in=[self._ids[line] for line in lines])
        return queries.rows_of(segments, self.replaced).values()

    def _keep_keys(self) -> None:
        """Files without ids leave the dataset's own as they are."""
        version = self.dataset.version + 1
        self._new.keys = [
            self._old.keys[self._pairs[line]] if line in self._pairs else f"v{version}-{line + 1}"
            for line in range(len(self._new.keys))
        ]


def _named(languages: Sequence[str], row: Row) -> dict[str, str]:
    return {language: text for language, text in zip(languages, row.texts, strict=True) if text}


def _start(texts: Sequence[str]) -> str:
    return " ".join(texts)[:CHARACTERS_COMPARED]
