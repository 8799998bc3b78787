"""A version is written beside the dataset while hidden, then takes its place by one switch.

Its texts go into new columns, and the segments that it adds wait on its shelf. A segment that
stays keeps its row, to which work and comments refer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import uuid4

from django.db import connection, transaction

from multitext.datasets import storing
from multitext.datasets.models import MAX_SEGMENTS, Column, Dataset, Segment, SegmentChange, Version
from multitext.datasets.versions.comparison import Comparison, Difference, Kind, Page
from multitext.errors import RefusalError
from multitext.languages.wording import worded
from multitext.organizations.bulk import insert_rows

# The ORM would look each change up once for every field, while other writers wait.
PUT_BACK = """
    UPDATE datasets_segment
    SET dataset_id = %s, position = own.new_position, key = own.new_key, metadata = own.metadata
    FROM datasets_segmentchange AS own
    WHERE own.segment_id = datasets_segment.id AND own.version_id = %s AND own.kind <> %s
"""


class Stage:
    def __init__(self, comparison: Comparison, version: Version, columns: Sequence[Column]) -> None:
        self.comparison, self.version, self.columns = comparison, version, columns

    def fill(self, progress: storing.Progress | None) -> None:
        counts: Counter[str] = Counter()
        stored = 0
        for page in self.comparison.pages():
            self._store(page)
            counts.update(each.kind for each in page.differences)
            stored += len(page.rows)
            if progress:
                progress(stored)
        if not counts and len(self.columns) == len(self.comparison.replaced):
            raise RefusalError(
                worded(
                    "These files would change nothing in {dataset}.",
                    dataset=self.version.dataset.slug,
                )
            )
        self.version.counts = dict(counts)

    def show(self) -> None:
        """Call this in the transaction that also moves the dataset's work."""
        version, comparison = self.version, self.comparison
        storing.switch(
            version.dataset,
            self.columns,
            comparison.replaced,
            version=version.number,
            segment_count=comparison.count,
            metadata_names=list(comparison.metadata_names or version.dataset.metadata_names),
        )
        # Out and back in, because positions and keys must be unique after each row.
        changed = version.changes.values("segment")
        Segment.objects.filter(pk__in=changed).update(dataset=version.shelf)
        with connection.cursor() as cursor:
            cursor.execute(PUT_BACK, [version.dataset_id, version.pk, Kind.REMOVED.value])
        version.is_visible = True
        version.save()

    @transaction.atomic
    def _store(self, page: Page) -> None:
        added = iter(self._shelve([each for each in page.differences if not each.segment_id]))
        differences = [
            each if each.segment_id else each._replace(segment_id=next(added))
            for each in page.differences
        ]
        new_ids = (each.segment_id for each in differences if each.kind == Kind.ADDED)
        storing.store_texts(
            [pk or next(new_ids) for pk in page.segment_ids], page.rows, self.columns
        )
        rows = [(self.version.pk, *each.as_row()) for each in differences]
        insert_rows(SegmentChange, ["version_id", *Difference._fields], rows)

    def _shelve(self, added: Sequence[Difference]) -> list[int]:
        """Their positions and keys there must be none that a segment of the dataset has."""
        shelf, positions = self.version.shelf, [MAX_SEGMENTS + each.new_position for each in added]
        rows = [(shelf.pk, position, uuid4().hex) for position in positions]
        insert_rows(Segment, ["dataset_id", "position", "key"], rows)
        shelved = shelf.segments.filter(position__in=positions).order_by("position")
        return list(shelved.values_list("pk", flat=True))


@contextmanager
def staged(comparison: Comparison, **details: object) -> Iterator[Stage]:
    """Give a stage to fill and show. Afterwards, erase what it replaced, or else the stage."""
    dataset = comparison.dataset
    with transaction.atomic():
        shelf = Dataset.objects.create(slug=dataset.slug, name=dataset.name)
        version = Version.objects.create(
            dataset=dataset, number=dataset.version + 1, shelf=shelf, **details
        )
        columns = storing.create_columns(dataset, comparison.languages, comparison.origins)
    try:
        yield Stage(comparison, version, columns)
    finally:
        dataset.refresh_from_db(fields=["version", "segment_count"])
        if Version.objects.filter(pk=version.pk, is_visible=True).exists():
            storing.erase_columns(dataset, comparison.replaced)
        else:
            storing.erase_dataset(shelf)
            storing.erase_columns(dataset, columns)
