"""How a language is written, as values that a linguist can read and change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum


class Check(StrEnum):
    LOOK_ALIKE = "look_alike"
    FOREIGN_SCRIPT = "foreign_script"
    SPACING = "spacing"
    NUMBER = "number"
    COPIED_SOURCE = "copied_source"
    LENGTH = "length"
    TERM_MISSING = "term_missing"
    TERM_DISCOURAGED = "term_discouraged"


@dataclass(frozen=True)
class Conventions:
    off: Sequence[str] = ()
    """The checks that do not run."""
    scripts: Sequence[str] = ()
    """The ISO 15924 codes of the letters that belong, the main one first. With none, all do."""
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    """Characters that get typed by mistake, and what each stands for."""

    space_before: str = ""
    no_space_before: str = ",.)"
    space_after: str = ","
    no_space_after: str = "("
    no_break_space: bool = False
    """Whether a space that is added before a sign, or after an opening quote, is U+00A0."""

    shortest_percent: int = 50
    longest_percent: int = 200
    """The usual length of a translation, against that of its source."""

    palette: Sequence[str] = tuple("«»“”‘’–…")
