"""A finished comparison as a file."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.http import FileResponse

from multitext.engines.tables import records_of, write_csv
from multitext.errors import NotFoundError
from multitext.jobs.models import Job

FORMATS = ("csv", "json")


def content_of(comparison: Job, format: str) -> bytes:
    directions = comparison.result["directions"]
    if format == "json":
        return msgspec.json.format(msgspec.json.encode(directions))
    records = (
        record
        for each in directions
        for record in records_of(
            (row | {"system": row["experiment"]} for row in each["scores"]),
            source=each["source"],
            target=each["target"],
        )
    )
    with TemporaryDirectory() as folder:
        write_csv(path := Path(folder, "table"), records)
        return path.read_bytes()


def download_of(comparison: Job, format: str) -> FileResponse:
    if format not in FORMATS:
        raise NotFoundError(f"A comparison comes as {' or '.join(FORMATS)}.")
    file, name = BytesIO(content_of(comparison, format)), f"comparison-{comparison.pk}.{format}"
    return FileResponse(file, as_attachment=True, filename=name)
