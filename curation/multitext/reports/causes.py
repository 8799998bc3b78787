"""What can hold work up, and what to tell a coordinator about it."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy


class Cause(StrEnum):
    UNQUALIFIED = "unqualified"
    OWN_WORK = "own_work"
    AWAY = "away"
    NO_CAPACITY = "no_capacity"
    OFF_TEAM = "off_team"
    GUIDELINES = "guidelines"
    RESERVED = "reserved"
    PAUSED = "paused"
    ARCHIVED = "archived"
    NO_SOURCE = "no_source"
    OUTSIDE_RANGE = "outside_range"


STUCK = (Cause.UNQUALIFIED, Cause.OWN_WORK, Cause.AWAY, Cause.NO_CAPACITY, Cause.OFF_TEAM)
"""Nobody on the present team may take the round."""


class Need(NamedTuple):
    round: int
    level: int


WAITS_FOR = ngettext_lazy(
    "%(count)s segment waits for %(someone)s.", "%(count)s segments wait for %(someone)s.", "number"
)
WAITS_FOR_ANOTHER = ngettext_lazy(
    "%(count)s segment waits for %(someone)s who has not worked on it.",
    "%(count)s segments wait for %(someone)s who has not worked on them.",
    "number",
)
HELD_BACK = ngettext_lazy(
    "%(count)s segment is not handed out.", "%(count)s segments are not handed out.", "number"
)

REMEDIES = {
    Cause.UNQUALIFIED: gettext_lazy("Nobody is qualified. Add a member or raise a level."),
    Cause.OWN_WORK: gettext_lazy(
        "Add a member, raise a level, or let members return to a segment."
    ),
    Cause.AWAY: gettext_lazy("Add a member, or wait for those who are away:"),
    Cause.NO_CAPACITY: gettext_lazy("Raise the limit of those who may hold no such work:"),
    Cause.OFF_TEAM: gettext_lazy("Add one of these members to the project’s team:"),
    Cause.GUIDELINES: gettext_lazy("Ask these members to acknowledge the guidelines:"),
    Cause.RESERVED: gettext_lazy("Wait for the deadline, or cancel the reservation of:"),
    Cause.PAUSED: gettext_lazy("The project is paused. Resume it."),
    Cause.ARCHIVED: gettext_lazy("The project is archived. Resume it."),
    Cause.NO_SOURCE: gettext_lazy("The source text is missing. Add it to the dataset."),
    Cause.OUTSIDE_RANGE: gettext_lazy("The project is limited to a range. Widen it."),
}


def explain(cause: Cause, segments: int, need: Need | None) -> tuple[str, str]:
    """What is the matter, and what would fix it."""
    message = HELD_BACK if not need else WAITS_FOR_ANOTHER if cause == Cause.OWN_WORK else WAITS_FOR
    count = number_format(segments, force_grouping=True)
    details = {"number": segments, "count": count, "someone": need and _someone(need)}
    return message % details, str(REMEDIES[cause])


def _someone(need: Need) -> str:
    if not need.round:
        return _("a translator")
    if not need.level:
        return _("a reviewer")
    return _("a level-%(level)s reviewer") % {"level": need.level}
