"""A dictionary is written in small transactions while hidden, then shown by one switch."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from multitext.datasets.actions import ABANDONED_AFTER
from multitext.datasets.storing import Progress
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.glossary import index, queries
from multitext.glossary.entries import ANY_PAIR, Entry, Pair, entries_in, pair_in
from multitext.glossary.models import (
    Dictionary,
    Pattern,
    Status,
    Term,
)
from multitext.languages.wording import worded
from multitext.organizations import audit
from multitext.organizations.bulk import batches, insert_rows
from multitext.organizations.changes import save_changes
from multitext.organizations.models import Role
from multitext.organizations.permissions import Actor, require_role
from multitext.text.typed import clean_typed, is_blank

BATCH = 1_000


class Imported(NamedTuple):
    dictionary: Dictionary | None
    """None if the glossary had every entry already."""
    added: int
    skipped: int
    """Lines that repeat an entry, or that are empty on a side."""


def import_dictionary(
    by: Actor,
    table: Table,
    pair: Pair = ANY_PAIR,
    *,
    name: str = "",
    progress: Progress | None = None,
) -> Imported:
    """Add the entries that the glossary lacks: all of them, or none."""
    require_role(by, Role.COORDINATOR)
    source, target = pair_in(table, pair)
    entries, lines = _read(table, (source, target))
    for known in queries.approved_between(source, target):
        entries.pop((known.source, known.target), None)
    if not entries:
        return Imported(None, 0, lines)
    dictionary = Dictionary(
        source_language=source,
        target_language=target,
        entry_count=len(entries),
        digest=hashlib.sha256("\n".join(map("\0".join, entries)).encode()).hexdigest(),
    )
    save_changes(dictionary, {"name": clean_typed(name) or f"{source}-{target}"})
    try:
        for number, batch in enumerate(batches(entries.values(), BATCH)):
            _store(dictionary, batch)
            if progress:
                progress(number * BATCH + len(batch))
        _show(dictionary)
    except BaseException:
        _erase(dictionary)
        raise
    message = gettext_noop("Imported the dictionary %(name)s")
    audit.record(by, "glossary.import", message, name=dictionary.name)
    return Imported(dictionary, len(entries), lines - len(entries))


def delete_dictionary(by: Actor, dictionary: Dictionary) -> None:
    """Remove the entries that an import added. Those that were edited since are not its own."""
    require_role(by, Role.COORDINATOR)
    save_changes(dictionary, {"is_visible": False})
    message = gettext_noop("Deleted the dictionary %(name)s")
    audit.record(by, "glossary.delete", message, name=dictionary.name)
    _erase(dictionary)


def discard_abandoned_dictionaries() -> None:
    """Erase what a killed import has left hidden."""
    long_ago = timezone.now() - ABANDONED_AFTER
    for dictionary in Dictionary.objects.filter(is_visible=False, created_at__lt=long_ago):
        _erase(dictionary)


def _read(table: Table, pair: Pair) -> tuple[dict[Pair, Entry], int]:
    """The distinct entries in their order, and the number of lines."""
    entries: dict[Pair, Entry] = {}
    lines = 0
    for entry in entries_in(table, pair):
        lines += 1
        if not (is_blank(entry.source) or is_blank(entry.target)):
            entries.setdefault(entry[:2], entry)
    if not entries:
        raise RefusalError(
            worded("There is nothing to import: no line has text in both languages.")
        )
    return entries, lines


def _store(dictionary: Dictionary, entries: Sequence[Entry]) -> None:
    languages = dictionary.source_language, dictionary.target_language
    shared: dict[str, int | str] = {
        "dictionary_id": dictionary.pk,
        "source_language": languages[0],
        "target_language": languages[1],
        "status": Status.APPROVED.value,
    }
    # Stemming is the slow part, so it is done before the write lock is taken.
    terms = [
        (*shared.values(), *entry[:3], json.dumps(entry.discouraged), index.searchable(*entry[:2]))
        for entry in entries
    ]
    patterns = [index.entry_patterns(languages, entry[:2]) for entry in entries]
    with transaction.atomic():
        insert_rows(Term, [*shared, *Entry._fields, "searchable"], terms)
        newest = dictionary.entries.order_by("-pk").values_list("pk", flat=True)[: len(entries)]
        numbered = zip(sorted(newest), patterns, strict=True)
        rows = [(pk, *row) for pk, own in numbered for row in own]
        insert_rows(Pattern, ["term_id", *index.PatternRow._fields], rows)


def _show(dictionary: Dictionary) -> None:
    try:
        with transaction.atomic():
            dictionary.is_visible = True
            dictionary.save(update_fields=["is_visible"])
    except IntegrityError as error:
        raise RefusalError(
            worded("The same entries have been imported before. Delete that import to repeat it.")
        ) from error


def _erase(dictionary: Dictionary) -> None:
    numbers = list(dictionary.entries.values_list("pk", flat=True))
    for batch in batches(numbers, BATCH):
        dictionary.entries.filter(pk__in=batch).delete()
    dictionary.delete()
