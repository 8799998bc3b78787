"""A segment's texts: its sources, and the translation as it stands."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Max, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from multitext.datasets.models import Column, Segment, Text
from multitext.datasets.queries import columns_of
from multitext.errors import RefusalError
from multitext.organizations.models import Qualification
from multitext.organizations.permissions import OPERATOR, Actor
from multitext.workflows.models import Project, Revision
from multitext.workflows.sync.sources import WIDELY_READ, Texts
from multitext.workflows.versions import revisions_of


def source_columns(project: Project, reader: Actor = OPERATOR) -> list[Column]:
    """Those that the reader has chosen come first, then the widely read ones."""
    chosen: list[str] = []
    if reader is not OPERATOR:
        skills = Qualification.objects.filter(member=reader, language=project.target)
        chosen = skills.values_list("sources", flat=True).first() or []
    columns = {each.language: each for each in columns_of(project.dataset)}
    ranked = dict.fromkeys([*chosen, *WIDELY_READ, *columns])
    return [columns[code] for code in ranked if code in columns and code != project.target]


def one_source(columns: Sequence[Column], language: str = "") -> list[Column]:
    """Of a project's source columns, the one in a language or else the first, if there is any."""
    chosen = [each for each in columns if language in ("", each.language)]
    if language and not chosen:
        raise RefusalError(_("The project has no source in this language."))
    return chosen[:1]


def sources_of(segment_ids: Collection[int], columns: Collection[Column]) -> dict[int, Texts]:
    """By segment id, the texts in the order of the columns."""
    texts = Text.objects.filter(segment__in=segment_ids, column__in=columns)
    places = {column.pk: (place, column.language) for place, column in enumerate(columns)}
    rows = texts.values_list("segment", "column", "content")
    found: dict[int, Texts] = defaultdict(dict)
    for segment_id, column_id, content in sorted(rows, key=lambda row: places[row[1]]):
        found[segment_id][places[column_id][1]] = content
    return found


def latest_revisions(project: Project, segment_ids: Collection[int]) -> dict[int, Revision]:
    """By segment id, in the order given. A segment that nobody has begun has none."""
    last = revisions_of(project, segment_ids).order_by().values("segment").annotate(last=Max("pk"))
    found = {each.segment_id: each for each in Revision.objects.filter(pk__in=last.values("last"))}
    return {pk: found[pk] for pk in segment_ids if pk in found}


def with_texts(
    segments: QuerySet[Segment], project: Project, sources: Collection[Column] = ()
) -> QuerySet[Segment]:
    """Let a filter name each segment's latest `translation`, and its `source` in one column.

    Asked whether a matching text exists, PostgreSQL would read every text of every dataset.
    """
    revisions = project.revisions.filter(segment=OuterRef("pk")).order_by("-pk")
    texts = Text.objects.filter(segment=OuterRef("pk"), column__in=sources)
    return segments.alias(
        translation=Subquery(revisions.values("text")[:1]),
        source=Subquery(texts.values("content")[:1]),
    )
