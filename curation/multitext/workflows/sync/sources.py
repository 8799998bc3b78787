"""Choose the texts that a member translates from."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from multitext.datasets.models import Column, Text
from multitext.organizations.compiled import compiled
from multitext.workflows.models import Assignment
from multitext.workflows.sync.visit import Visit

WIDELY_READ = ("eng_Latn", "fra_Latn", "spa_Latn", "arb_Arab", "ara_Arab", "por_Latn", "rus_Cyrl")
FALLBACKS = 3

Texts = dict[str, str]
"""A segment's text in each language."""


class Sources(Texts):
    def __init__(self) -> None:
        self.origins: dict[str, str] = {}
        """Of the languages that no person wrote."""

    def only(self, languages: Iterable[str], target: str) -> "Sources":
        chosen = Sources()
        chosen.update((code, self[code]) for code in languages if code in self and code != target)
        chosen.origins = self.origins
        return chosen


def sources_for(visit: Visit, assignments: Collection[Assignment]) -> dict[int, Sources]:
    """By assignment id, the member's own source languages in their order.

    Where a segment has none of them, a few of its others are shown, so it is never bare.
    """
    targets = {each.pk: visit.roster.projects[each.project_id].target for each in assignments}
    wanted = defaultdict(list, {code: each.sources for code, each in visit.qualifications.items()})
    languages = {language for target in targets.values() for language in wanted[target]}
    texts = _texts(assignments, languages) if languages else defaultdict(Sources)
    chosen = {
        each.pk: texts[each.segment_id].only(wanted[targets[each.pk]], targets[each.pk])
        for each in assignments
    }
    if bare := [each for each in assignments if not chosen[each.pk]]:
        texts = _texts(bare)
        for each in bare:
            present, target = texts[each.segment_id], targets[each.pk]
            chosen[each.pk] = present.only(fallback_languages(present, target), target)
    return chosen


def fallback_languages(present: Collection[str], target: str) -> list[str]:
    """What is shown to a member who has chosen none of the languages that are present."""
    ranked = dict.fromkeys([*WIDELY_READ, *present])
    return [code for code in ranked if code in present and code != target][:FALLBACKS]


def _texts(
    assignments: Iterable[Assignment], languages: Collection[str] = ()
) -> defaultdict[int, Sources]:
    segment_ids = [assignment.segment_id for assignment in assignments]
    texts: defaultdict[int, Sources] = defaultdict(Sources)
    for segment_id, language, origin, content in _rows(frozenset(languages), ids=segment_ids):
        if content.strip():
            texts[segment_id][language] = content
        if origin != Column.Origin.IMPORTED:
            texts[segment_id].origins[language] = origin
    return texts


@compiled
def _rows(
    languages: frozenset[str], *, ids: list[int]
) -> QuerySet[Text, tuple[int, str, str, str]]:
    found = Text.objects.filter(segment__in=ids, column__is_visible=True)
    found = found.filter(column__language__in=languages) if languages else found
    rows = found.values_list("segment", "column__language", "column__origin", "content")
    return rows.order_by("segment", "column")
