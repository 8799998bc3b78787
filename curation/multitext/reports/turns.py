"""What each member was shown and what they made of it, replayed from revisions."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from multitext.datasets.queries import segment_pages
from multitext.text.typed import clean_typed
from multitext.workflows.history import decode
from multitext.workflows.models import Project, Revision
from multitext.workflows.versions import revisions_of


@dataclass
class Turn:
    """One round of one segment, as last amended."""

    round: int
    author_id: int | None
    is_work: bool
    before: str
    """The text that it began with, any coordinator's fix included. Empty for a translation."""
    after: str
    seconds: float | None
    error_types: list[str]
    previous: "Turn | None"

    @property
    def wrote(self) -> bool:
        return self.previous is None or self.before != self.after


@dataclass
class Trail:
    """One segment's turns."""

    turns: list[Turn] = field(default_factory=list)
    """All of them, even those that were undone."""
    standing: tuple[Turn, ...] = ()
    """Those that made the segment's present versions."""
    latest: str = ""
    is_final: bool = False
    _states: dict[tuple[str, str, bool], tuple[Turn, ...]] = field(default_factory=dict)

    def reviews(self, count: int) -> list[tuple[str, str]]:
        """Each review's text before and after. A finished segment's unneeded ones edit nothing."""
        done = [(turn.before, turn.after) for turn in self.standing[1:]]
        return done + [("", "")] * (count - len(done)) * self.is_final

    def follow(
        self,
        origin: str,
        author_id: int | None,
        text: str,
        history: str,
        is_final: bool,
        is_amendment: bool,
        seconds: float | None,
        error_types: list[str],
    ) -> None:
        is_work, is_round = origin == Revision.Origin.WORK, origin in Revision.ROUNDS
        text = clean_typed(text)  # an imported text is stored verbatim, and so is its approval
        state = (history, text, is_final)
        if is_amendment:
            amended = self.standing[-1]
            amended.after, amended.error_types = text, error_types
        elif origin == Revision.Origin.UNDO and state in self._states:
            self.standing = self._states[state]
        else:
            self.standing = self.standing[: len(decode(history)) - is_round]
            if is_round:
                round, previous = len(self.standing), self.standing[-1] if self.standing else None
                before = self.latest if previous else ""
                turn = Turn(round, author_id, is_work, before, text, seconds, error_types, previous)
                self.standing += (turn,)
                self.turns.append(turn)
        self.latest, self.is_final, self._states[state] = text, is_final, self.standing


def trails_in(project: Project, segment_ids: list[int]) -> dict[int, Trail]:
    fields = ("origin", "author", "text", "history", "is_final", "is_amendment", "seconds")
    trails = {pk: Trail() for pk in segment_ids}
    revisions = revisions_of(project, segment_ids)
    for pk, *revision in revisions.values_list("segment", *fields, "error_types"):
        trails[pk].follow(*revision)
    return trails


def trails_of(project: Project) -> Iterator[Trail]:
    """One for each segment of the dataset, read a page at a time."""
    for page in segment_pages(project.dataset):
        yield from trails_in(project, list(page.values_list("pk", flat=True))).values()
