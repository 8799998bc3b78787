from django.http import FileResponse

from multitext.formats.output import spool
from multitext.formats.registry import format_named
from multitext.formats.table import Table


def download(table: Table, format_name: str, stem: str) -> FileResponse:
    """Answer with an export. It is complete before the first byte goes, so none is cut short."""
    format = format_named(format_name)
    return FileResponse(spool(table, format), as_attachment=True, filename=stem + format.suffix)
