"""Write a planned release's files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import timezone

from multitext.corpus.describing.statistics import Describing, describe
from multitext.datasets.queries import versions_of
from multitext.errors import RefusalError
from multitext.formats import lines
from multitext.formats.sources import Source
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.organizations.moment import one_moment
from multitext.releases import layout
from multitext.releases.card import card_of, notice_of
from multitext.releases.entries import entries_of
from multitext.releases.figures import Figures
from multitext.releases.models import Release
from multitext.releases.packing import pack, sha256_of
from multitext.releases.queries import source_columns
from multitext.workflows.queries import project_named


@contextmanager
def built(release: Release) -> Iterator[Path]:
    """Give the zip, and fill in what the release says about it."""
    with TemporaryDirectory() as scratch:
        folder, archive = Path(scratch, release.stem), Path(scratch, "zip")
        folder.mkdir()
        with one_moment():
            release.project = project_named(release.project.slug)
            release.created_at = timezone.now()
            _write(release, folder)
        pack(folder, archive)
        release.size, release.sha256 = archive.stat().st_size, sha256_of(archive)
        yield archive


def _write(release: Release, folder: Path) -> None:
    dataset = release.project.dataset
    if versions_of(dataset).filter(is_followed=False).exists():
        raise RefusalError(
            worded(
                "A new version of {dataset} is being imported. Try again later.",
                dataset=dataset.slug,
            )
        )
    figures = _write_lines(release, folder)
    release.segments, release.finished = figures.counts["segments"], figures.counts["finished"]
    if not release.finished:
        raise RefusalError(worded("No segment is finished yet, so there is nothing to release."))
    languages = [*release.sources, release.project.target]
    files = [Source.at(folder / layout.TEXTS / each, language=each) for each in languages]
    release.card = card_of(release, figures, describe(lines.read(files), Describing()))
    (folder / layout.CARD).write_bytes(release.card.encode())
    (folder / layout.LICENCE).write_bytes(notice_of(release).encode())


def _write_lines(release: Release, folder: Path) -> Figures:
    project = release.project
    columns = [each for each in source_columns(project) if each.language in release.sources]
    release.sources = [column.language for column in columns]
    languages = [*release.sources, project.target]
    versions = [f"{project.target}.v{n}" for n in range(1, project.rules.reviews + 2)]
    figures = Figures(project)

    def rows() -> Iterator[Row]:
        for line, entry in enumerate(entries_of(project, columns), 1):
            figures.add(entry)
            log = entry.versions or [""] * len(versions)
            texts = [*entry.segment.texts, entry.final, *log, json.dumps(entry.facts(line))]
            yield Row(entry.segment.id, texts)

    written = folder / layout.TEXTS
    lines.write(Table([*languages, *versions, layout.SEGMENTS], rows()), written)
    (written / layout.SEGMENTS).rename(folder / layout.SEGMENTS)
    (folder / layout.EDITS).mkdir()
    for name in versions:
        (written / name).rename(folder / layout.EDITS / name)
    return figures
