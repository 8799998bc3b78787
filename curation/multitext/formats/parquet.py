"""Parquet: a column of strings for the ids, for each language and for each piece of metadata."""

from itertools import islice
from pathlib import Path

from multitext.errors import RefusalError
from multitext.formats import objects, tabular
from multitext.formats.layout import check_width
from multitext.formats.limits import MAX_ROWS, MAX_UNPACKED
from multitext.formats.options import Options
from multitext.formats.sources import Source, damaged
from multitext.formats.table import Table

CELLS_PER_READ = 4_000
CELLS_PER_GROUP = 60_000


def read(source: Source, options: Options) -> Table:
    return objects.read(source, _objects(source), options, "row")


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
                raise RefusalError(f"{source.name} has two columns named {repeated[0]}.")
            size = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
            if size > MAX_UNPACKED or about.num_rows > MAX_ROWS:
                raise RefusalError(
                    f"{source.name} has more than {MAX_ROWS:,} rows, or unpacks to more than "
                    f"{MAX_UNPACKED >> 20:,} MB. Split it."
                )
            batches = file.iter_batches(CELLS_PER_READ // (len(names) + 1), use_threads=False)
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise damaged(source.name, error) from error
