"""What a new version would change, in the dataset and in the work on it."""

from collections import Counter
from typing import Any

from django.db.models import Exists, OuterRef, Q

from multitext.datasets.versions.comparison import Comparison, Difference, Kind
from multitext.handover.versions.work import is_touched
from multitext.workflows.models import CURRENT, Project, Revision

EXAMPLES = 10
EXAMPLE_LANGUAGES = 3
EXAMPLE_LENGTH = 1_000


def changes_in(comparison: Comparison) -> dict[str, Any]:
    """The counts by kind, the first changes of each kind, and the work touched by project."""
    dataset = comparison.dataset
    counts: Counter[str] = Counter()
    examples = []
    work: dict[Project, Counter[str]] = {each: Counter() for each in dataset.projects.all()}
    written = Revision.objects.filter(segment=OuterRef("segment"), project=OuterRef("project"))
    begun = Q(holder__isnull=False) | Exists(written.exclude(origin=Revision.Origin.EXISTING))
    for page in comparison.pages():
        for each in page.differences:
            counts[each.kind] += 1
            if counts[each.kind] <= EXAMPLES and each.kind != Kind.SHIFTED:
                examples.append(_example(each))
        for project, touched in work.items():
            kinds = {d.segment_id: d.kind for d in page.differences if is_touched(project, d)}
            found = project.assignments.filter(CURRENT, begun, segment__in=kinds)
            for segment, is_final in found.values_list("segment", "is_final"):
                touched[f"{'finished' if is_final else 'begun'}_{kinds[segment]}"] += 1
    states = ["finished_changed", "begun_changed", "finished_removed", "begun_removed"]
    return {
        "version": dataset.version + 1,
        "matched_by": "id" if comparison.is_by_id else "text",
        "kept_languages": [column.language for column in comparison.kept],
        "counts": {kind: counts[kind] for kind in Kind.values},
        "examples": sorted(examples, key=lambda example: Kind.values.index(example["kind"])),
        "work": [
            {"project": project.slug, **{state: touched[state] for state in states}}
            for project, touched in work.items()
            if touched
        ],
    }


def _example(difference: Difference) -> dict[str, Any]:
    example = difference._asdict()
    del example["segment_id"], example["metadata"]
    for side in ("before", "after"):
        texts = list(example[side].items())[:EXAMPLE_LANGUAGES]
        example[side] = {language: text[:EXAMPLE_LENGTH] for language, text in texts}
    return example
