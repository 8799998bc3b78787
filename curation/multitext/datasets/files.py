"""Files as a person hands them over, with all that they say about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict

from django.core.files.uploadedfile import TemporaryUploadedFile

from multitext.datasets.metadata import Facts
from multitext.errors import RefusalError
from multitext.formats import friallel, metadata, reading
from multitext.formats.joining import Part, join
from multitext.formats.sources import Source
from multitext.formats.table import Table
from multitext.languages.wording import worded

MAX_DIRECT_SIZE = 100 * 2**20
"""Of files that are imported within the request that brings them."""


class Options(TypedDict, total=False):
    """How to read files that do not speak for themselves."""

    languages: list[str]
    encoding: str
    format: str
    sheet: str


@dataclass(frozen=True)
class Files:
    sources: Sequence[Path | Source]
    metadata: Source | None = None
    languages: Sequence[str] = ()
    encoding: str = ""
    format: str = ""
    sheet: str = ""

    @property
    def provenance(self) -> dict[str, object]:
        return {"files": [each.name for each in [*self.sources, self.metadata] if each]}

    def table(self) -> Table:
        return friallel.check_is_plain(self.as_found())

    def as_found(self) -> Table:
        """Even an export of Fria||el, whose rounds then come as metadata."""
        table = reading.read(
            self.sources,
            languages=self.languages,
            encoding=self.encoding or "utf-8",
            format=self.format or None,
            sheet=self.sheet or None,
        )
        if self.metadata is None:
            return table
        facts = Part(self.metadata.name, metadata.table_of(self.metadata, self.encoding or "utf-8"))
        return replace(join([Part(self.sources[0].name, table), facts]), format=table.format)

    def facts(self) -> Facts:
        """Read a metadata file that comes alone."""
        if len(self.sources) != 1:
            raise RefusalError(worded("Give one metadata file."))
        [source] = self.sources
        found = source if isinstance(source, Source) else Source.at(source)
        with found.open() as stream:
            return metadata.read(stream, found.name, self.encoding or "utf-8")


def received(files: Sequence[TemporaryUploadedFile]) -> list[Source]:
    """The files of a request that imports them by itself."""
    if sum(file.size or 0 for file in files) > MAX_DIRECT_SIZE:
        raise RefusalError(
            worded(
                "More than {limit} MB are imported as a job. Send these files to the upload page, "
                "or to uploads/ in the API.",
                limit=MAX_DIRECT_SIZE >> 20,
            )
        )
    return [Source.at(Path(file.temporary_file_path()), name=file.name or "") for file in files]
