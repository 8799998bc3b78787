"""All that has happened to one segment in one project."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from multitext.datasets.models import Segment
from multitext.organizations.models import Member
from multitext.workflows.models import Comment, PastHolder, PostEdit, Project, Revision, Suggestion
from multitext.workflows.versions import revisions_of


@dataclass(frozen=True)
class Entry:
    kind: Literal["lease", "revision", "suggestion", "comment"]
    row: PastHolder | Revision | Suggestion | Comment
    at: datetime
    member: Member | None
    before: str = ""
    """The text that a revision or a suggestion differs from."""
    post_edit: PostEdit | None = None


def story_of(project: Project, segment: Segment) -> list[Entry]:
    """Oldest first. An open suggestion is compared with the text that it would replace."""
    rounds = project.assignments.filter(segment=segment)
    leases = PastHolder.objects.filter(assignment__in=rounds).order_by("pk")
    entries = [
        Entry("lease", each, each.ended_at, each.member)
        for each in leases.select_related("member__user", "assignment")
    ]
    revisions, latest = revisions_of(project, [segment.pk]), ""
    joins = ("author__user", "assignment", "event", "credit", "post_edit__draft")
    for each in revisions.select_related(*joins):
        post_edit = getattr(each, "post_edit", None)
        before = latest or (post_edit.draft.text if post_edit and post_edit.distance else "")
        entries.append(Entry("revision", each, each.created_at, each.author, before, post_edit))
        latest = each.text
    suggestions = Suggestion.objects.filter(assignment__in=rounds).order_by("pk")
    entries += [
        Entry("suggestion", each, each.created_at, each.author, "" if each.settled_at else latest)
        for each in suggestions.select_related("author__user", "assignment")
    ]
    comments = project.comments.filter(segment=segment).select_related("author__user")
    entries += [Entry("comment", each, each.created_at, each.author) for each in comments]
    return sorted(entries, key=lambda entry: (entry.at, entry.kind, entry.row.pk))
