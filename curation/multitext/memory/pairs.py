"""Read an organization's pairs: those of its visible datasets and of its finished work."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import product

from django.db.models import QuerySet

from multitext.datasets.held_out import held_out
from multitext.datasets.models import Column, Segment, Text
from multitext.datasets.queries import MAX_PAGE
from multitext.memory.blocks import Pair
from multitext.workflows.models import Project, Revision

Segments = QuerySet[Segment] | Collection[int]


@dataclass(frozen=True)
class Side:
    """A dataset's texts in one language: an imported column, or a project's final texts."""

    is_project: bool
    pk: int
    created_at: datetime  # a restored database may give the same id to another row
    language: str
    dataset_id: int
    segment_count: int = field(compare=False)  # contributed pairs add to it
    version: int
    is_evaluation: bool = field(compare=False)
    name: str = field(compare=False)

    def texts(self, segments: Segments) -> dict[int, str]:
        """By segment id, the texts that are not blank."""
        if self.is_project:
            final = Revision.objects.filter(
                project=self.pk, segment__in=segments, assignment__is_final=True
            )
            # An amendment comes later, and so replaces the text that it amends.
            texts = dict(final.order_by("segment", "pk").values_list("segment", "text"))
        else:
            imported = Text.objects.filter(column=self.pk, segment__in=segments)
            texts = dict(imported.values_list("segment", "content"))
        return {segment: text for segment, text in texts.items() if text.strip()}


@dataclass(frozen=True)
class Origin:
    """Two sides of one dataset, which give a pair wherever both have a text."""

    source: Side
    target: Side

    @property
    def name(self) -> str:
        return self.source.name if self.source.is_project else self.target.name

    @property
    def project_ids(self) -> set[int]:
        return {side.pk for side in (self.source, self.target) if side.is_project}

    def serves(self, dataset_id: int | None = None) -> bool:
        """An evaluation set helps with no dataset but itself."""
        return not self.source.is_evaluation or self.source.dataset_id == dataset_id

    def pairs_at(self, segments: Segments) -> dict[int, Pair]:
        """By segment id."""
        # A project may have finished few of its segments, so its side is read first.
        if self.target.is_project:
            targets = self.target.texts(segments)
            sources = self.source.texts(list(targets))
        else:
            sources = self.source.texts(segments)
            targets = self.target.texts(list(sources) if self.source.is_project else segments)
        return {pk: (sources[pk], targets[pk]) for pk in sorted(sources.keys() & targets.keys())}

    def pairs_between(self, start: int, stop: int) -> Iterator[tuple[int, Pair]]:
        """Segment ids and pairs after position `start`, up to `stop`, read in short queries."""
        segments = Segment.objects.filter(dataset=self.source.dataset_id)
        for at in range(start, min(stop, self.source.segment_count), MAX_PAGE):
            page = segments.filter(position__gt=at, position__lte=min(at + MAX_PAGE, stop))
            yield from self.pairs_at(page).items()


def origins_of(source: str, target: str) -> list[Origin]:
    """Where the pairs come from. Reviewed work is listed before imports, and newer before older."""
    languages = (source, target)
    projects = Project.objects.filter(target__in=languages)
    columns = Column.objects.filter(language__in=languages, is_visible=True)
    columns = columns.filter(dataset__is_visible=True).exclude(origin=Column.Origin.SYNTHETIC)
    # A machine's text may lead to what people wrote, but is never offered as a translation.
    columns = columns.exclude(language=target, origin=Column.Origin.MACHINE)
    dataset = ("dataset", "dataset__segment_count", "dataset__version", "dataset__is_evaluation")
    project_rows = projects.values_list("pk", "created_at", "target", *dataset, "name")
    column_rows = columns.values_list("pk", "created_at", "language", *dataset, "dataset__name")
    by_dataset: dict[int, list[Side]] = {}
    for side in [Side(True, *r) for r in project_rows] + [Side(False, *r) for r in column_rows]:
        by_dataset.setdefault(side.dataset_id, []).append(side)
    origins = [
        Origin(one, other)
        for sides in by_dataset.values()
        for one, other in product(sides, sides)
        if one.language == source != target == other.language
    ]
    return sorted(origins, key=lambda o: (not o.project_ids, -o.target.pk, -o.source.pk))


def shared_origins_of(source: str, target: str) -> list[Origin]:
    return [origin for origin in origins_of(source, target) if origin.serves()]


def pairs_of(source: str, target: str, but: Project | None = None) -> Iterator[Pair]:
    """Every pair outside the evaluation sets, repeats included. Consume it inside the scope."""
    is_held_out = held_out(source, target)
    for origin in shared_origins_of(source, target):
        if but and but.pk in origin.project_ids:
            continue
        for _, pair in origin.pairs_between(0, origin.source.segment_count):
            if not is_held_out(*pair):
                yield pair
