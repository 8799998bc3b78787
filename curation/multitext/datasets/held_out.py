"""Recognize the evaluation sets' sentences in other datasets, such as the one that was split."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from multitext.corpus.matching.keys import bare
from multitext.datasets.models import Text
from multitext.datasets.queries import MAX_PAGE, segments_between, visible_columns


def held_out(source: str, target: str, own: int | None = None) -> Callable[[str, str], bool]:
    """A test of whether either text of a pair is held out, by any set but `own`."""
    columns = visible_columns().filter(
        language__in=(source, target), dataset__is_evaluation=True, dataset__is_visible=True
    )
    facts = ("language", "dataset", "pk", "created_at", "dataset__segment_count")
    sets = [(code, row[0] == own, _sentences(*row)) for code, *row in columns.values_list(*facts)]

    def is_held_out(*pair: str) -> bool:
        keys = dict(zip((source, target), map(_key, pair), strict=True)) if sets else {}
        holders = {is_own for code, is_own, sentences in sets if keys[code] in sentences}
        return holders == {False}

    return is_held_out


@lru_cache(64)
def _sentences(dataset: int, column: int, created_at: datetime, count: int) -> frozenset[int]:
    """A new version has new columns, and a restored database may give an id to another."""
    pages = (
        Text.objects.filter(column=column, segment__in=segments_between(dataset, at, at + MAX_PAGE))
        for at in range(0, count, MAX_PAGE)
    )
    return frozenset(_key(e) for page in pages for e in page.values_list("content", flat=True))


def _key(text: str) -> int:
    return hash(bare(text))
