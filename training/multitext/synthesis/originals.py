"""Synthetic text is made only from what people wrote, and never from an evaluation set."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from multitext.corpus.augmenting.copies import check_is_unmarked
from multitext.datasets.models import Column, Dataset
from multitext.errors import RefusalError
from multitext.formats.table import Table
from multitext.preparation.bench import Bench


def check_original(dataset: Dataset, language: str) -> None:
    if dataset.is_evaluation:
        raise RefusalError(_("Synthetic text is never made from an evaluation set."))
    origins = {column.language: column.origin for column in dataset.columns.all()}
    if origins.get(language, Column.Origin.IMPORTED) != Column.Origin.IMPORTED:
        raise RefusalError(_("Choose a language that people wrote."))
    check_is_unmarked(Table([], [], dataset.metadata_names))


def take_originals(bench: Bench, language: str, only: Sequence[str] = ()) -> Table:
    """Without the sentences that an evaluation set has too, as after a split."""
    from multitext.corpus.overlap import Overlap, without_overlap
    from multitext.experiments.corpora import corpora, evaluation_rows

    check_original(bench.dataset, language)  # it may have been marked while the job waited
    table = bench.take(languages=only)
    bench.check_room()
    if rows := evaluation_rows(corpora().values(), table.columns):
        return without_overlap(table, Table(table.columns, rows), Overlap(), bench.watcher)
    return table
