import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from zipfile import ZipFile

from django.db.models import QuerySet
from django.http import FileResponse

from multitext.datasets.models import Column
from multitext.datasets.queries import columns_of
from multitext.errors import NotFoundError, RefusalError
from multitext.formats import lines
from multitext.formats.table import Row, Table
from multitext.languages.wording import worded
from multitext.organizations.models import Member
from multitext.releases import layout
from multitext.releases.models import NAME, Credit, Release
from multitext.workflows.models import Project


def releases() -> QuerySet[Release]:
    """The newest first."""
    found: QuerySet[Release] = Release.objects.select_related("project__dataset")
    return found.order_by("-pk")


def releases_of(project: Project) -> QuerySet[Release]:
    return releases().filter(project=project)


def release_named(project: Project, name: str) -> Release:
    if NAME.match(name) and (release := releases_of(project).filter(name=name).first()):
        return release
    raise NotFoundError(
        worded("{project} has no release named {name}.", project=project.slug, name=name)
    )


def source_columns(project: Project) -> list[Column]:
    return [each for each in columns_of(project.dataset) if each.language != project.target]


def credit_of(member: Member) -> Credit | None:
    return Credit.objects.filter(member=member).first()


def yet_to_choose(project: Project) -> QuerySet[Member]:
    """Those who have worked on a project, and have not said how to name them."""
    authors = Member.objects.filter(pk__in=project.revisions.values("author"))
    return authors.exclude(pk__in=Credit.objects.values("member")).select_related("user")


def download_of(release: Release) -> FileResponse:
    return FileResponse(release.file.open("rb"), as_attachment=True, filename=f"{release.stem}.zip")


def table_of(release: Release, languages: Sequence[str] = ()) -> Table:
    """The finished segments, from the zip. By default the sources, then the target."""
    present = [*release.sources, release.project.target]
    columns = list(languages or present)
    if missing := [language for language in columns if language not in present]:
        raise RefusalError(
            worded(
                "{stem} has no {language}. It has {names}.",
                stem=release.stem,
                language=missing[0],
                names=", ".join(present),
            )
        )

    def rows() -> Iterator[Row]:
        with ExitStack() as stack:
            stored = stack.enter_context(release.file.storage.open(release.file.name))
            archive = stack.enter_context(ZipFile(stored))
            paths = [layout.SEGMENTS, *(f"{layout.TEXTS}/{language}" for language in columns)]
            segments, *texts = (
                stack.enter_context(archive.open(f"{release.stem}/{path}")) for path in paths
            )
            table = lines.read(list(map(lines.LineFile, columns, texts, columns)))
            for facts, row in zip(map(json.loads, segments), table.rows, strict=True):
                if facts["finished"]:
                    yield Row(facts["id"], row.texts)

    return Table(columns, rows(), has_ids=True)
