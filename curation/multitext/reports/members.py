"""Each member's volume, how their texts fared in review, and signs of rubber-stamping."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from multitext.organizations.models import Member
from multitext.reports.turns import Trail, Turn
from multitext.text.words import words

WORDS_PER_SECOND = 5
"""A quick silent reading of the translation alone, without a look at its source."""
MIN_SECONDS = 2
MIN_APPROVALS = 20
SUSPECT_SHARE = 0.25
SUSPECT_MARGIN = 0.2
USUAL_WITHOUT_PEERS = 0.5


@dataclass(frozen=True)
class MemberRecord:
    username: str
    translated: int = 0
    reviewed: int = 0
    approved: int = 0
    texts_reviewed: int = 0
    """The member's translations and edits that have had a review since."""
    texts_changed: int = 0
    characters_reviewed: int = 0
    characters_changed: int = 0
    """Levenshtein's distance, from each text to the next that a reviewer made of it."""
    approvals_timed: int = 0
    approvals_fast: int = 0
    approvals_checked: int = 0
    """Those that another review followed."""
    approvals_corrected: int = 0
    often_fast: bool = False
    often_corrected: bool = False


class MemberMeter:
    """Work that was later undone still tells how its member works, so it counts here."""

    def __init__(self) -> None:
        self._counts: dict[int | None, Counter[str]] = defaultdict(Counter)
        self._verdicts: dict[int, dict[int | None, Counter[bool]]] = defaultdict(dict)
        """By round and member, how often the next reviewer did and did not edit an approval."""

    def add(self, trail: Trail) -> None:
        for turn in trail.turns:
            if turn.is_work:
                self._count_own(turn)
            if turn.previous:
                self._count_verdict(turn, turn.previous)

    def result(self) -> list[MemberRecord]:
        usual = self._usual_corrections()
        names = Member.objects.values_list("pk", "user__username").order_by("user__username")
        return [
            MemberRecord(
                username,
                **counts,
                often_fast=_is_often_fast(counts),
                often_corrected=_is_often_corrected(counts, usual[pk]),
            )
            for pk, username in names
            if (counts := self._counts.get(pk))
        ]

    def _usual_corrections(self) -> dict[int | None, float]:
        """How many of each member's approvals would be corrected at the others' rate.

        Round by round, since a strict last reviewer corrects everyone who comes before.
        """
        usual: dict[int | None, float] = defaultdict(float)
        for members in self._verdicts.values():
            everyone = sum(members.values(), Counter[bool]())
            for pk, own in members.items():
                others = everyone - own
                rate = others[True] / others.total() if others else USUAL_WITHOUT_PEERS
                usual[pk] += rate * own.total()
        return usual

    def _count_own(self, turn: Turn) -> None:
        counts = self._counts[turn.author_id]
        counts["reviewed" if turn.previous else "translated"] += 1
        if turn.wrote:
            return
        counts["approved"] += 1
        if turn.seconds is not None:
            reading = max(MIN_SECONDS, len(words(turn.after)) / WORDS_PER_SECOND)
            counts.update(approvals_timed=1, approvals_fast=int(turn.seconds < reading))

    def _count_verdict(self, review: Turn, previous: Turn) -> None:
        """What a review says of the approval before it, and of the text's writer."""
        if previous.is_work and not previous.wrote:
            counts = self._counts[previous.author_id]
            counts.update(approvals_checked=1, approvals_corrected=int(review.wrote))
            verdicts = self._verdicts[previous.round].setdefault(previous.author_id, Counter())
            verdicts[review.wrote] += 1
        writer = previous
        while writer.previous and not writer.wrote:
            writer = writer.previous
        if not writer.is_work:
            return
        counts = self._counts[writer.author_id]
        if writer is previous:
            counts.update(texts_reviewed=1, characters_reviewed=len(writer.after))
        if review.wrote:
            distance = Levenshtein.distance(review.before, review.after)
            counts.update(texts_changed=1, characters_changed=distance)


def _is_often_fast(own: Counter[str]) -> bool:
    timed = own["approvals_timed"]
    return timed >= MIN_APPROVALS and own["approvals_fast"] / timed > SUSPECT_SHARE


def _is_often_corrected(own: Counter[str], usual: float) -> bool:
    checked, excess = own["approvals_checked"], own["approvals_corrected"] - usual
    return checked >= MIN_APPROVALS and excess / checked > SUSPECT_MARGIN
