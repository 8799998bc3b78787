"""Formats in which each segment names its own languages, so that only the last tells them all."""

import pickle
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.formats.headers import is_language
from multitext.formats.ids import with_unique_ids
from multitext.formats.layout import check_width, no_language, twice
from multitext.formats.limits import MAX_ROWS, MAX_UNPACKED
from multitext.formats.options import NO_LANGUAGE, Options
from multitext.formats.places import Place, line_in
from multitext.formats.table import Row, Table, peek
from multitext.languages.labels import language_of_label, language_of_tag
from multitext.languages.wording import grouped, worded
from multitext.text.typed import MAX_LENGTH

BATCH = 200


class Record(NamedTuple):
    number: int
    """Of its line or row."""
    id: str | None
    texts: Sequence[tuple[str, str]]
    """Each after its label, as the file spells it."""
    metadata: dict[str, str]


Spooled = tuple[int, str | None, dict[str, str], dict[str, str]]


def table_of(
    file: str, records: Iterable[Record], options: Options, place: Place = line_in
) -> Table:
    """Parse the file once. The rows wait on the disk, until their columns are known."""
    survey = _Survey(file, options, place)
    _, spooled = peek(_spooled(map(survey.note, records), file), 1)
    if not survey.count:
        raise RefusalError(worded("{file} holds no segments.", file=file))
    if not survey.labels:
        raise no_language(file)
    if options.in_order and set(options.in_order) != survey.labels.keys():
        raise RefusalError(
            worded(
                "{file} names its own languages. To overrule one, give its label, as in "
                "{label}={language}.",
                file=file,
                label=next(iter(survey.labels.values())),
                language=options.in_order[0],
            )
        )
    columns = list(options.in_order or survey.labels)
    rows = (
        (number, Row(id or "", [texts.get(column, "") for column in columns], metadata))
        for number, id, texts, metadata in spooled
    )
    return Table(
        columns,
        with_unique_ids(rows, survey.place)
        if survey.has_ids
        else (Row(str(count), row.texts, row.metadata) for count, (_, row) in enumerate(rows, 1)),
        list(survey.names),
        has_ids=survey.has_ids,
        labels=survey.labels,
    )


class _Survey:
    """What the records so far have shown of the table."""

    def __init__(self, file: str, options: Options, place: Place) -> None:
        self.file, self.options, self._place = file, options, place
        self.count, self.has_ids = 0, False
        self.roles: dict[str, str] = {}
        self.labels: dict[str, str] = {}
        self.names: dict[str, str] = {}

    def place(self, number: int) -> str:
        return self._place(number, self.file)

    def note(self, record: Record) -> Spooled:
        number, id, labelled, metadata = record
        texts: dict[str, str] = {}
        for label, text in labelled:
            role = self.roles.get(label) or self._learn(label, number)
            if role in texts:
                first = next(each for each, _ in labelled if self.roles[each] == role)
                raise twice(self.place(number), first, label, role)
            if is_language(role):
                texts[role] = text
            elif text:
                metadata[label] = text
        if max(map(len, [*texts.values(), *metadata.values(), ""])) > MAX_LENGTH:
            raise RefusalError(
                worded(
                    "A text in {place} is longer than {limit} characters. Split it into segments.",
                    place=self.place(number),
                    limit=grouped(MAX_LENGTH),
                )
            )
        self.count += 1
        self.has_ids |= id is not None
        self.names |= metadata
        check_width(self.file, len(self.roles) + len(self.names))
        if self.count > MAX_ROWS:
            raise RefusalError(
                worded(
                    "{file} has more than {limit} segments. Split it.",
                    file=self.file,
                    limit=grouped(MAX_ROWS),
                )
            )
        return number, id, texts, metadata

    def _learn(self, label: str, number: int) -> str:
        role = self.options.given(label) or language_of_tag(label) or language_of_label(label)
        if not role and re.fullmatch(r"\w+\.v\d+", label):  # an earlier version, in an export
            role = NO_LANGUAGE
        if not role:
            raise RefusalError(
                worded(
                    "{label} in {place} is not a known language. Say which it is, as in "
                    "{name}=nqo_Nkoo.",
                    label=repr(label),
                    place=self.place(number),
                    name=label,
                )
            )
        self.roles[label] = role
        if is_language(role):
            self.labels.setdefault(role, label)
        return role


def _spooled(records: Iterator[Spooled], file: str) -> Iterator[Spooled]:
    with tempfile.TemporaryFile() as spool:
        while batch := list(islice(records, BATCH)):
            pickle.dump(batch, spool)
            if spool.tell() > MAX_UNPACKED:
                raise RefusalError(
                    worded(
                        "{file} holds more than {limit} MB. Split it.",
                        file=file,
                        limit=grouped(MAX_UNPACKED >> 20),
                    )
                )
        end = spool.tell()
        spool.seek(0)
        while spool.tell() < end:
            yield from pickle.load(spool)  # noqa: S301 (written just above, to a nameless file)
