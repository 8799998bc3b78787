"""Where files have sources too, those show whether their rows meet the right segments."""

from collections.abc import Sequence

from multitext.datasets.models import Segment
from multitext.datasets.queries import columns_of, rows_of
from multitext.formats.table import Row, Table
from multitext.languages.wording import grouped, worded
from multitext.text.typed import clean_typed
from multitext.workflows.models import Project


class SourceCheck:
    def __init__(self, project: Project, table: Table) -> None:
        shared = set(table.columns) - {project.target}
        self._columns = [each for each in columns_of(project.dataset) if each.language in shared]
        self._places = [table.columns.index(each.language) for each in self._columns]
        self._count, self._first = 0, ""

    def compare(self, segment_ids: Sequence[int], rows: Sequence[Row]) -> None:
        if not self._columns:
            return
        stored = rows_of(Segment.objects.filter(pk__in=segment_ids), self._columns)
        for pk, row in zip(segment_ids, rows, strict=True):
            pairs = zip((row.texts[place] for place in self._places), stored[pk].texts, strict=True)
            if any(theirs and clean_typed(theirs) != clean_typed(ours) for theirs, ours in pairs):
                self._count, self._first = self._count + 1, self._first or stored[pk].id

    def warnings(self) -> list[str]:
        warning = worded(
            "Rows whose source is not the dataset's: {count}, first at segment {first}. Check "
            "that the files have its order or its ids.",
            count=grouped(self._count),
            first=self._first,
        )
        return [warning] if self._count else []
