from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.datasets.models import Segment
from multitext.errors import RefusalError
from multitext.oversight.models import Proposal
from multitext.oversight.phrases import MAX_PHRASE, Phrase
from multitext.oversight.queries.texts import latest_revisions, with_texts
from multitext.oversight.scanners.base import Scanner, new_text


@dataclass
class Replacer(Scanner):
    """Replace literal text in the translations."""

    find: str
    replacement: str = ""
    whole_word: bool = False
    match_case: bool = False

    def __post_init__(self) -> None:
        if not 0 < len(self.find) <= MAX_PHRASE or len(self.replacement) > MAX_PHRASE:
            message = _("Give a text to find. It and its replacement hold at most %d characters.")
            raise RefusalError(message % MAX_PHRASE)
        self._phrase = Phrase.typed(self.find, self.whole_word, self.match_case)
        self._replacement = Phrase.typed(self.replacement).text

    def segments(self) -> QuerySet[Segment]:
        segments = with_texts(super().segments(), self.project)
        return segments.filter(self._phrase.may_be_in("translation"))

    def examine(self, segment_ids: list[int]) -> Iterator[Proposal]:
        for latest in latest_revisions(self.project, segment_ids).values():
            if (text := self._phrase.replace_in(latest.text, self._replacement)) != latest.text:
                yield new_text(latest, text)

    def logged_as(self) -> tuple[str, dict[str, object]]:
        message = gettext_noop("Replaced “%(find)s” with “%(replacement)s” in %(project)s")
        return message, {"find": self.find, "replacement": self.replacement}
