"""Segments as objects, in JSON Lines and Parquet: flat, or with their texts under one key."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache

from multitext.errors import RefusalError
from multitext.formats.cells import spelled_number
from multitext.formats.headers import METADATA_PREFIX, is_language
from multitext.formats.layout import check_width, roles_in
from multitext.formats.options import ID, Options
from multitext.formats.places import Place
from multitext.formats.records import Record, table_of
from multitext.formats.sources import Source
from multitext.formats.table import Table
from multitext.languages.wording import worded

TEXT_KEYS = ("texts", "translation")
"""Ours, and that of Hugging Face's datasets."""
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Objects = Iterable[tuple[int, Mapping[str, object]]]


def read(source: Source, objects: Objects, options: Options, place: Place) -> Table:
    return table_of(source.name, _records(source, objects, options, place), options, place)


def _records(source: Source, objects: Objects, options: Options, place: Place) -> Iterator[Record]:
    @lru_cache(maxsize=256)
    def roles(keys: tuple[str, ...]) -> list[str]:
        check_width(source.name, len(keys))
        return roles_in(source, keys, options)

    for number, fields in objects:
        id, texts, metadata = None, list[tuple[str, object]](), dict[str, object]()
        for (key, value), role in zip(fields.items(), roles(tuple(fields)), strict=True):
            if isinstance(value, dict) and key in TEXT_KEYS:
                texts += value.items()
            elif isinstance(value, dict) and key == "metadata":
                metadata |= value
            elif role == ID:
                id = value
            elif is_language(role):
                texts.append((role if key.lower() == "text" else key, value))
            else:
                metadata[key.removeprefix(METADATA_PREFIX)] = value
        try:
            record = Record(
                number,
                None if id is None else _text(ID, id),
                [(label, _text(label, text)) for label, text in texts],
                {key: text for key, value in metadata.items() if (text := _fact(key, value))},
            )
        except ValueError as error:
            raise RefusalError(
                worded("In {place}, {error}.", place=place(number, source.name), error=error)
            ) from error
        yield record


def _text(key: str, value: object) -> str:
    if isinstance(value, bytes):
        try:
            value = value.decode()
        except UnicodeDecodeError:
            raise ValueError(worded("{key} is not UTF-8 text", key=key)) from None
    if isinstance(value, str):
        if found := UNSTORABLE.search(value):
            raise ValueError(
                worded(
                    "{key} holds U+{code}, which is not text. Remove it",
                    key=repr(key),
                    code=format(ord(found[0]), "04X"),
                )
            )
        return value
    if value is None or value != value:  # pandas writes NaN for a missing text
        return ""
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return spelled_number(value)
    raise ValueError(worded("{key} is neither a text nor a number", key=key))


def _fact(key: str, value: object) -> str:
    _text(key, key)
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    elif not isinstance(value, str | bytes | int | float | None):
        value = str(value)
    return _text(key, value)
