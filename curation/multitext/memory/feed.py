"""Learn which segments have had a submission, in this process or in any other."""

from datetime import timedelta

from django.utils import timezone

from multitext.workflows.models import Revision

LONGEST_SYNC = timedelta(minutes=1)


class Feed:
    """Follows the revisions of some projects, which are append-only.

    On PostgreSQL a lower id can be committed after a higher one. So the feed moves past an id
    only when its revision is older than any sync that may still be running.
    """

    def __init__(self, project_ids: set[int]) -> None:
        self.project_ids = project_ids
        self._revisions = Revision.objects.filter(project__in=project_ids)
        old = self._revisions.filter(created_at__lt=timezone.now() - LONGEST_SYNC)
        self._settled = old.order_by("-pk").values_list("pk", flat=True).first() or 0
        self._seen = dict(
            self._revisions.filter(pk__gt=self._settled).values_list("pk", "created_at")
        )

    def changes(self) -> dict[int, dict[int, int]]:
        """Since the last call: by project id, the position of each changed segment by its id."""
        horizon = timezone.now() - LONGEST_SYNC
        unsettled = self._revisions.filter(pk__gt=self._settled)
        changed: dict[int, dict[int, int]] = {}
        if unsettled.count() != len(self._seen):
            fields = ("pk", "created_at", "project", "segment", "assignment__position")
            for pk, created_at, project, segment, position in unsettled.values_list(*fields):
                if pk not in self._seen:
                    self._seen[pk] = created_at
                    changed.setdefault(project, {})[segment] = position
        if old := [pk for pk, created_at in self._seen.items() if created_at < horizon]:
            self._settled = max(old)
            self._seen = {pk: at for pk, at in self._seen.items() if pk > self._settled}
        return changed
