"""What the user says about files that do not speak for themselves."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from multitext.errors import RefusalError
from multitext.languages.codes import parse_code
from multitext.languages.labels import language_of_label
from multitext.languages.wording import worded

ID = "id"
NO_LANGUAGE = "-"


@dataclass(frozen=True)
class Options:
    encoding: str = "utf-8"
    sheet: str | None = None
    in_order: Sequence[str] = ()
    """What each line file or column holds: a language, `ID` or `NO_LANGUAGE`."""
    by_label: dict[str, str] = field(default_factory=dict)
    """The same for a header, a tag or a file name, in lower case."""
    used: set[str] = field(default_factory=set)
    """The labels that were met, so that a mistyped one can be refused."""

    @classmethod
    def parse(cls, languages: Sequence[str], encoding: str, sheet: str | None) -> "Options":
        """Each of `languages` is LANG, or LABEL=LANG."""
        pairs = [each.rpartition("=") for each in languages]
        return cls(
            encoding,
            sheet,
            [_role(role) for label, _, role in pairs if not label],
            {label.strip().lower(): _role(role) for label, _, role in pairs if label},
        )

    def given(self, label: str) -> str | None:
        label = label.strip().lower()
        if label in self.by_label:
            self.used.add(label)
        return self.by_label.get(label)

    def check_all_used(self) -> None:
        if unused := sorted(self.by_label.keys() - self.used):
            raise RefusalError(
                worded("No file, column or language tag is named {unused}.", unused=repr(unused[0]))
            )


def _role(text: str) -> str:
    if (word := text.strip().lower() or NO_LANGUAGE) in {ID, NO_LANGUAGE}:
        return word
    return language_of_label(text) or parse_code(text)
