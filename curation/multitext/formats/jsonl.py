"""JSON Lines: `{"id": "1", "texts": {"eng_Latn": "..."}}`, without the empty texts."""

import json
from collections import Counter
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import objects
from multitext.formats.decoding import read_ended_lines
from multitext.formats.options import Options
from multitext.formats.places import line_in
from multitext.formats.sources import Source
from multitext.formats.table import Table
from multitext.languages.wording import worded

# JSON lets these stand unescaped, but many readers take them for line ends.
SEPARATORS = "\x85\u2028\u2029"


def read(source: Source, options: Options) -> Table:
    return objects.read(source, _objects(source, options.encoding), options, line_in)


def write(table: Table, path: Path) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in table.rows:
            pairs = zip(table.columns, row.texts, strict=True)
            fields = {"id": row.id, "texts": {column: text for column, text in pairs if text}}
            if metadata := table.metadata_of(row):
                fields["metadata"] = metadata
            line = encode(fields)
            for separator in SEPARATORS:
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            file.write(line + "\n")


def _objects(source: Source, encoding: str) -> objects.Objects:
    decode = json.JSONDecoder(object_pairs_hook=_without_repeats).decode
    with source.open() as stream:
        for number, line in enumerate(read_ended_lines(stream, source.name, encoding), 1):
            if line.isspace():
                continue
            if number == 1 and line.lstrip().startswith("["):
                raise RefusalError(
                    worded(
                        "{file} is one JSON list. Save it as JSON Lines: an object on each line, "
                        "without brackets or commas between them.",
                        file=source.name,
                    )
                )
            try:
                fields = decode(line)
            except (ValueError, RecursionError) as error:
                raise _no_object(source, number, getattr(error, "msg", error)) from error
            if not isinstance(fields, dict):
                raise _no_object(source, number, worded("it does not start with a brace"))
            yield number, fields


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(worded("it has {key} twice", key=repr(key)))
    return fields


def _no_object(source: Source, number: int, cause: object) -> RefusalError:
    return RefusalError(
        worded(
            "Line {number} of {file} is not a whole JSON object ({cause}). Put one object on each "
            "line, and check that the file is not cut short.",
            number=number,
            file=source.name,
            cause=cause,
        )
    )
