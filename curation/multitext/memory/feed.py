"""Learn which segments have had a submission, in this process or in any other."""

from django.db.models import Count, Max

from multitext.workflows.commits import last_settled_revision
from multitext.workflows.models import Revision

MAX_SEEN = 100


class Feed:
    """Follows the revisions of some projects, which are append-only."""

    def __init__(self, project_ids: set[int]) -> None:
        self.project_ids = project_ids
        self._revisions = Revision.objects.filter(project__in=project_ids)
        self._settled = last_settled_revision()
        self._seen = set(self._revisions.filter(pk__gt=self._settled).values_list("pk", flat=True))

    def changes(self) -> dict[int, dict[int, int]]:
        """Since the last call: by project id, the position of each changed segment by its id."""
        # Read before the revisions are, and only if there is something to forget.
        settled = last_settled_revision() if len(self._seen) > MAX_SEEN else 0
        changed: dict[int, dict[int, int]] = {}
        fields = ("pk", "project", "segment", "assignment__position")
        unsettled = self._revisions.filter(pk__gt=self._settled)
        found = unsettled.aggregate(count=Count("pk"), last=Max("pk"))
        # The newest first, because a revision seldom appears behind one that was seen.
        for after in (max(self._seen, default=self._settled), self._settled):
            if found["count"] == len(self._seen):
                break
            unread = self._revisions.filter(pk__gt=after, pk__lte=found["last"] or 0)
            for pk, project, segment, position in unread.values_list(*fields):
                if pk not in self._seen:
                    self._seen.add(pk)
                    changed.setdefault(project, {})[segment] = position
        if settled > self._settled:
            self._settled, self._seen = settled, {pk for pk in self._seen if pk > settled}
        return changed
