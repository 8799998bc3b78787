"""What a run makes. It is stored hidden, so that one switch can show all of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from multitext.datasets import queries, storing
from multitext.datasets.actions import check_slug_is_free
from multitext.datasets.models import Column, Dataset
from multitext.datasets.signals import languages_added
from multitext.formats.ids import with_unique_ids
from multitext.formats.table import Table
from multitext.languages.wording import worded
from multitext.organizations.bulk import batches
from multitext.organizations.changes import save_changes


@dataclass
class Output:
    """A new dataset, or new languages of one that is already there."""

    dataset: Dataset
    columns: list[Column]
    replaced: Sequence[Column] = ()
    """These are hidden by the same switch, and erased by a chore."""
    texts: int = 0

    @classmethod
    def new(
        cls, slug: str, table: Table, origins: Mapping[str, str], is_evaluation: bool
    ) -> "Output":
        check_slug_is_free(slug)
        storing.check_languages([], table.columns)
        dataset = Dataset(slug=slug, metadata_names=list(table.metadata))
        save_changes(dataset, {"name": slug, "is_evaluation": is_evaluation})
        return cls(dataset, storing.create_columns(dataset, table.columns, origins))

    @classmethod
    def added_to(
        cls, dataset: Dataset, table: Table, origins: Mapping[str, str], replaced: Sequence[Column]
    ) -> "Output":
        kept = [each for each in queries.columns_of(dataset) if each not in replaced]
        storing.check_languages(kept, table.columns)
        return cls(dataset, storing.create_columns(dataset, table.columns, origins), replaced)

    def fill(self, table: Table) -> None:
        if self.dataset.is_visible:
            for segment_ids, rows in storing.aligned(self.dataset, table):
                with transaction.atomic():
                    self.texts += storing.store_texts(segment_ids, rows, self.columns)
            return
        unique = with_unique_ids(
            enumerate(table.rows, 1), lambda row: worded("row {row} of the result", row=row)
        )
        for rows in batches(unique, queries.page_size(len(self.columns))):
            with transaction.atomic():
                segment_ids = storing.append_segments(self.dataset, rows)
                self.texts += storing.store_texts(segment_ids, rows, self.columns)

    def record(self) -> dict[str, object]:
        return {
            "dataset": self.dataset.slug,
            "segments": self.dataset.segment_count,
            "origins": {column.language: column.origin for column in self.columns},
            "is_evaluation": self.dataset.is_evaluation,
        }

    def show(self, provenance: Mapping[str, object]) -> None:
        if self.dataset.is_visible:
            added = Column.objects.filter(pk__in=[column.pk for column in self.columns])
            added.update(provenance=provenance)
            storing.switch(self.dataset, self.columns, self.replaced)
            transaction.on_commit(lambda: languages_added.send(Dataset, dataset=self.dataset))
        else:
            storing.switch(self.dataset, self.columns, provenance=provenance)

    def erase(self) -> None:
        if self.dataset.is_visible:
            storing.erase_columns(self.dataset, self.columns)
        else:
            storing.erase_dataset(self.dataset)
