from dataclasses import replace

import pytest

from multitext.formats import reading


@pytest.fixture
def read(tmp_path):
    """Read files given as name and content, and return the table with its rows in a list."""

    def read(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        table = reading.read([tmp_path / name for name in files], **options)
        return replace(table, rows=list(table.rows))

    return read


@pytest.fixture
def texts(read):
    return lambda files, **options: [list(row.texts) for row in read(files, **options).rows]
