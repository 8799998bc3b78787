"""What `multitext doctor` checks here."""

from collections.abc import Iterator

from django.db.models import Count

from multitext.datasets.models import Dataset, Segment


def segments_are_all_there() -> Iterator[str]:
    """Each dataset has as many segments as it says."""
    counts = dict(Segment.objects.values_list("dataset").annotate(Count("pk")))
    for dataset in Dataset.objects.filter(is_visible=True).select_related("organization"):
        if (found := counts.get(dataset.pk, 0)) != dataset.segment_count:
            name = f"{dataset.organization.slug}/{dataset.slug}"
            yield f"{name} has {found:,} segments, not {dataset.segment_count:,}."
