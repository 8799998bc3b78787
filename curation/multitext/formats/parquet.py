"""Parquet: a column of strings for the ids, for each language and for each piece of metadata."""

from itertools import islice
from pathlib import Path
from typing import IO, Any

from multitext.errors import RefusalError
from multitext.formats import objects, tabular
from multitext.formats.layout import check_width
from multitext.formats.limits import MAX_ROWS
from multitext.formats.options import Options
from multitext.formats.places import row_in
from multitext.formats.sources import Allowance, Source, damaged
from multitext.formats.table import Table
from multitext.languages.wording import grouped, worded
from multitext.text.typed import MAX_LENGTH

CELLS_PER_READ = 4_000
CELLS_PER_GROUP = 60_000


def read(source: Source, options: Options) -> Table:
    return objects.read(source, _objects(source), options, row_in)


def write(table: Table, path: Path) -> None:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    header, rows = tabular.as_cells(table)
    schema = pa.schema([(name, pa.string()) for name in header])
    with ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(rows, CELLS_PER_GROUP // len(header))):
            columns = [[cell or None for cell in column] for column in zip(*group, strict=True)]
            writer.write_batch(pa.record_batch(columns, schema=schema))


def _objects(source: Source) -> objects.Objects:
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    try:
        with (
            source.open() as stream,
            ParquetFile(stream, buffer_size=2**16, pre_buffer=False) as file,
        ):
            names, about = file.schema_arrow.names, file.metadata
            check_width(source.name, about.num_columns)
            if repeated := [name for name in names if names.count(name) > 1]:
                raise RefusalError(
                    worded(
                        "{file} has two columns named {repeated}.",
                        file=source.name,
                        repeated=repeated[0],
                    )
                )
            if about.num_rows > MAX_ROWS:
                raise RefusalError(
                    worded(
                        "{file} has more than {limit} rows. Split it.",
                        file=source.name,
                        limit=grouped(MAX_ROWS),
                    )
                )
            _check_stored(source, stream, about)
            allowance = Allowance(source.name, source.size)
            batches = file.iter_batches(CELLS_PER_READ // (len(names) + 1), use_threads=False)
            yield from enumerate((row for each in batches for row in _rows(each, allowance)), 1)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(source.name, error) from error


def _check_stored(source: Source, stream: IO[bytes], about: Any) -> None:
    """Refuse what would fill the memory in a single read: a long text that many cells share."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    allowance = Allowance(source.name, source.size)
    leaves = [about.schema.column(n) for n in range(about.num_columns)]
    file = ParquetFile(stream, metadata=about, read_dictionary=[leaf.path for leaf in leaves])
    for group in range(about.num_row_groups):
        allowance.spend(about.row_group(group).total_byte_size)
        for index, leaf in enumerate(leaves):
            chunk = about.row_group(group).column(index)
            if leaf.max_repetition_level:
                allowance.spend(chunk.num_values)
            if not (chunk.has_dictionary_page and chunk.physical_type == "BYTE_ARRAY"):
                continue
            for batch in islice(file.iter_batches(1, [group], [leaf.path], use_threads=False), 1):
                values = batch.column(0)
                while hasattr(values, "field") or hasattr(values, "values"):
                    values = values.field(0) if pa.types.is_struct(values.type) else values.values
                shared = values.dictionary.to_pylist() if hasattr(values, "dictionary") else []
                longest = max(map(len, shared), default=0)
                if longest > MAX_LENGTH:
                    raise RefusalError(
                        worded(
                            "A value in the column {column} of {file} is longer than {limit} "
                            "characters. Split it into segments, or drop the column.",
                            column=leaf.path,
                            file=source.name,
                            limit=grouped(MAX_LENGTH),
                        )
                    )
                if leaf.max_repetition_level:
                    allowance.spend(longest * chunk.num_values // about.row_group(group).num_rows)


def _rows(batch: Any, allowance: Allowance) -> list[dict[str, object]]:
    import pyarrow as pa

    for index, field in enumerate(batch.schema):
        if pa.types.is_dictionary(field.type):
            batch = batch.set_column(index, field.name, batch[index].dictionary_decode())
        elif pa.types.is_timestamp(field.type):  # Python's own have no nanoseconds
            moments = batch[index].cast(pa.timestamp("us", field.type.tz), safe=False)
            batch = batch.set_column(index, field.name, moments)
    allowance.spend(batch.nbytes)
    return list(batch.to_pylist())
