"""A corpus as a sheet: a column for the ids, one for each language, and the rest as metadata."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import headers, sheets
from multitext.formats.cells import Cells, Sheet, letters
from multitext.formats.ids import with_unique_ids
from multitext.formats.layout import Layout, no_language, roles_in
from multitext.formats.options import ID, NO_LANGUAGE, Options
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table, peek
from multitext.languages.codes import is_full_code
from multitext.languages.wording import grouped, worded
from multitext.text.typed import MAX_LENGTH

SAMPLE_ROWS = 200
ERRORS = frozenset({"#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"})


def read(source: Source, options: Options) -> Table:
    """Of a workbook, read the first of the sheets that name the most languages."""
    table, tab, tabs = None, None, []
    for head, sheet in sheets.with_heads(source, options):
        if found := _with_roles(source, sheet, head, options):
            tabs.append(sheet.tab)
            if not table or sum(map(headers.is_language, found[1])) > len(table.columns):
                table, tab = _table(*found, head), sheet.tab
    if table is None:
        raise no_language(source.name)
    if len(tabs) > 1:
        others = ", ".join(str(each) for each in tabs if each != tab)
        table.warnings.append(
            worded(
                "Only the sheet {tab} of {file} is read. To import another, name it: {others}.",
                tab=tab,
                file=source.name,
                others=others,
            )
        )
    return table


def write(table: Table, path: Path, format: str) -> None:
    sheets.write(path, format, *as_cells(table))


def as_cells(table: Table) -> tuple[list[str], Iterator[Sequence[str | None]]]:
    header = [ID, *table.columns, *map(headers.header_of_metadata, table.metadata)]
    rows = ((row.id, *row.texts, *map(row.metadata.get, table.metadata)) for row in table.rows)
    return header, rows


def _with_roles(
    source: Source, sheet: Sheet, head: Sequence[Cells], options: Options
) -> tuple[Sheet, Sequence[str]] | None:
    if options.in_order:
        return _in_given_order(sheet, head, options)
    index, weight = headers.find_header(head, options)
    roles = roles_in(source, head[index].values, options)
    is_sure = weight or "text" in map(str.lower, head[index].values)
    if not (is_sure and any(map(headers.is_language, roles))):
        return None
    _check_ids_are_no_language(sheet, head[index:], roles, options)
    return sheets.below_header(sheet, head, index), roles


def _check_ids_are_no_language(
    sheet: Sheet, rows: Sequence[Cells], roles: Sequence[str], options: Options
) -> None:
    """Among headers such as `en`, `id` may well be Indonesian."""
    names = rows[0].values
    if ID not in roles or options.given(ID) or {len(name) for name in names if name} != {len(ID)}:
        return
    column = roles.index(ID)
    ids = [id for row in rows[1:] for id in row.values[column : column + 1]]
    has_words = column > 0 or any(" " in id for id in ids)
    if has_words and 2 * sum(bool(re.search(r"\d", id)) for id in ids) < len(ids):
        raise RefusalError(
            worded(
                "The column id of {sheet} holds words. Give id=ind_Latn as a language if they are "
                "Indonesian, or id=id if they name the segments.",
                sheet=sheet.name,
            )
        )


def _in_given_order(
    sheet: Sheet, head: Sequence[Cells], options: Options
) -> tuple[Sheet, Sequence[str]]:
    """The first row is text, unless it names a given language, an id, or `source` and `target`."""
    index, weight = headers.find_header(head, options)
    names, given = head[index].values, options.in_order
    roles = headers.roles_of(names, options)
    named = [column for column, role in enumerate(roles) if headers.is_language(role)]
    is_generic = headers.is_generic(names)
    agrees = weight and any(roles[column] in given for column in named)
    if not (is_generic or agrees or (ID in roles and index == 0) or any(map(is_full_code, names))):
        return sheets.under(sheet, [""] * len(given)), given
    if len(named) != len(given):
        named = [column for column, role in enumerate(roles) if role != ID or ID in given]
    if len(named) != len(given):
        raise RefusalError(
            worded(
                "{sheet} has a header, so say which column holds each language, as in "
                "{column}={language}.",
                sheet=sheet.name,
                column=names[-1],
                language=given[-1],
            )
        )
    # The header's own order stands, if it names the very languages that were given.
    if {roles[column] for column in named} != set(given):
        for column, role in zip(named, given, strict=True):
            roles[column] = role
    return sheets.below_header(sheet, head, index), roles


def _table(sheet: Sheet, roles: Sequence[str], head: Sequence[Cells]) -> Table:
    filled = {column for row in head for column, value in enumerate(row.values) if value}
    names = [
        name or (f"column {letters(column)}" if column in filled else "")
        for column, name in enumerate(sheet.header)
    ]
    layout = Layout.of(sheet.name, names, roles)
    unnamed = [c for c, name in enumerate(names) if not name and roles[c] == NO_LANGUAGE]
    first, rows = peek(_rows(sheet, layout, unnamed), SAMPLE_ROWS)
    sheet.warnings.extend(layout.doubts([row for _, row in first]))
    # pandas writes 1.0 and 2.0. Among ids such as 1.1, those are names, and stay.
    if sheet.tab is None and all(re.fullmatch(r"\d+[.,]0", row.id) for _, row in first):
        rows = ((number, row._replace(id=re.sub("[.,]0$", "", row.id))) for number, row in rows)
    table = layout.table(row for _, row in rows)
    if table.has_ids:
        table = replace(table, rows=with_unique_ids(rows, lambda n: sheet.place(Cells(n, []))))
    sheet.warnings.extend(table.warnings)
    return replace(table, warnings=sheet.warnings, labels=table.labels if any(sheet.header) else {})


def _rows(sheet: Sheet, layout: Layout, unnamed: Sequence[int]) -> Iterator[tuple[int, Row]]:
    count, text, has_warned = 0, sheet.text, sheet.tab is not None
    for row in sheet.rows:
        values = row.values
        if layout.id is not None and values == sheet.header:  # batches pasted below each other
            continue
        for column in unnamed:
            if values[column]:
                raise RefusalError(
                    worded("The column of {place} needs a name.", place=sheet.place(row, column))
                )
        if len(longest := max(values, key=len)) > MAX_LENGTH:
            raise RefusalError(
                worded(
                    "The text in {place} is longer than {limit} characters. Split it into "
                    "segments.",
                    place=sheet.place(row, values.index(longest)),
                    limit=grouped(MAX_LENGTH),
                )
            )
        texts = [text(row, column) for column in layout.languages.values()]
        if not (has_warned or ERRORS.isdisjoint(texts)):
            has_warned = True
            sheet.warnings.append(
                worded(
                    "{error} in {place} is read as text, but it may be a spreadsheet's error "
                    "that has replaced the real text. Check later lines too.",
                    error=min(ERRORS.intersection(texts)),
                    place=sheet.place(row),
                )
            )
        count += 1
        yield (
            row.number,
            Row(
                str(count) if layout.id is None else text(row, layout.id),
                texts,
                {name: str(values[c]) for name, c in layout.metadata.items() if values[c]},
            ),
        )
