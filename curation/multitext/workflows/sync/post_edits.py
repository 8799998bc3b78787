"""Tie each translation to the draft that it started from."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from multitext.workflows.models import Draft, PostEdit, Revision


class Translation(NamedTuple):
    revision: Revision
    draft_id: int | None
    """What the device says that it started from."""
    began_with_text: bool
    """As an amendment does, and a translation that was reopened."""


def record_post_edits(translations: Sequence[Translation]) -> None:
    """A draft that was never offered for the segment is passed over: no text is refused for it."""
    segment_ids = [each.revision.segment_id for each in translations]
    offered: dict[tuple[int, int], list[Draft]] = defaultdict(list)
    for draft in Draft.objects.filter(segment__in=segment_ids, was_offered=True).order_by("-pk"):
        offered[draft.project_id, draft.segment_id].append(draft)
    inherited = _inherited([each.revision for each in translations if each.began_with_text])
    post_edits = []
    for revision, draft_id, _ in translations:
        place = (revision.project_id, revision.segment_id)
        measured = [_measured(revision, draft) for draft in offered[place]]
        named = [each for each in measured if each.draft_id == (draft_id or inherited.get(place))]
        # A text that equals a draft is that draft, whatever the device says.
        untouched = [each for each in (*named, *measured) if each.is_untouched]
        post_edits += (untouched or named)[:1]
    PostEdit.objects.bulk_create(post_edits)


def _inherited(revisions: Sequence[Revision]) -> dict[tuple[int, int], int | None]:
    """By project and segment, the draft of the translation that came before."""
    earlier = Revision.objects.filter(
        segment__in=[each.segment_id for each in revisions], round=0, origin__in=Revision.ROUNDS
    ).exclude(pk__in=[each.pk for each in revisions])
    rows = earlier.order_by("pk").values_list("project", "segment", "post_edit__draft")
    return {(project_id, segment_id): draft_id for project_id, segment_id, draft_id in rows}


def _measured(revision: Revision, draft: Draft) -> PostEdit:
    """One more space between two words is no edit."""
    texts = [" ".join(each.text.split()) for each in (draft, revision)]
    distance = Levenshtein.distance(*texts)
    change = 100 * distance / max(map(len, texts))
    return PostEdit(revision=revision, draft=draft, distance=distance, change=change)
