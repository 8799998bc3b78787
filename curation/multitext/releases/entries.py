"""What a release says about each segment. Nothing else of the project reaches its files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from multitext.datasets.metadata import document_of
from multitext.datasets.models import CONTRIBUTED, Column
from multitext.datasets.queries import page_size, rows_of, segment_pages
from multitext.formats.table import Row
from multitext.reports.turns import Turn, trails_in
from multitext.workflows.models import PostEdit, Project
from multitext.workflows.post_edits import post_edits_of
from multitext.workflows.versions import versions_of


@dataclass(frozen=True)
class Entry:
    """An unfinished one has only its sources: nobody has vouched for its drafts."""

    segment: Row
    final: str = ""
    versions: Sequence[str] = ()
    turns: Sequence[Turn] = ()
    is_cut_short: bool = False
    """A coordinator closed it before its workflow would have."""
    post_edit: PostEdit | None = None

    @property
    def is_contributed(self) -> bool:
        return self.segment.id.startswith(CONTRIBUTED)

    @property
    def error_types(self) -> list[str]:
        return sorted({name for turn in self.turns[1:] if turn.wrote for name in turn.error_types})

    def facts(self, line: int) -> dict[str, object]:
        """Metadata may hold anything, and a contributed pair's key tells who brought it."""
        title, url = document_of(self.segment.metadata)
        draft = self.post_edit and {
            "text": self.post_edit.draft.text,
            "model": self.post_edit.draft.model,
            "distance": self.post_edit.distance,
        }
        optional = {"title": title, "url": url, "error_types": self.error_types, "draft": draft}
        return {
            "id": f"{CONTRIBUTED}{line}" if self.is_contributed else self.segment.id,
            "finished": bool(self.final),
            "reviews": len(self.turns[1:]),
            **{name: value for name, value in optional.items() if value},
        }


def entries_of(project: Project, columns: Sequence[Column]) -> Iterator[Entry]:
    """Those in the project's range, but no member's own pair that has yet to be accepted."""
    rules = project.rules
    for page in segment_pages(project.dataset, page_size(len(columns) + rules.reviews + 2)):
        page = page.filter(project.in_range)
        rows, positions = rows_of(page, columns), dict(page.values_list("pk", "position"))
        trails, post_edits = trails_in(project, list(rows)), post_edits_of(project, list(rows))
        for pk, past in versions_of(project, list(rows)).items():
            if past.final:
                is_short = project.round_after(past.history, positions[pk]) is not None
                versions, turns = past.by_round(rules), trails[pk].standing
                yield Entry(rows[pk], past.final, versions, turns, is_short, post_edits.get(pk))
            elif not (entry := Entry(rows[pk])).is_contributed:
                yield entry
