"""Which of a file's named columns holds the id, each language and each piece of metadata."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from multitext.errors import RefusalError
from multitext.formats.headers import METADATA_PREFIX, is_language, may_be_language, roles_of
from multitext.formats.limits import MAX_COLUMNS
from multitext.formats.options import ID, Options
from multitext.formats.sources import Source
from multitext.formats.table import KeptAsMetadata, Row, Table
from multitext.languages.codes import parse_code
from multitext.languages.filenames import language_of_file
from multitext.languages.wording import grouped, worded


@dataclass(frozen=True)
class Layout:
    file: str
    names: Sequence[str]
    id: int | None
    languages: dict[str, int]
    metadata: dict[str, int]

    @classmethod
    def of(cls, file: str, names: Sequence[str], roles: Sequence[str]) -> "Layout":
        layout = cls(file, names, roles.index(ID) if ID in roles else None, {}, {})
        for column, (name, role) in enumerate(zip(names, roles, strict=True)):
            if role in layout.languages:
                raise twice(file, names[layout.languages[role]], name, role)
            if is_language(role):
                layout.languages[role] = column
            elif name and column != layout.id:
                key = name.removeprefix(METADATA_PREFIX)
                layout.metadata[f"{key} {column + 1}" if key in layout.metadata else key] = column
        check_width(file, len(layout.languages) + len(layout.metadata))
        return layout

    def doubts(self, sample: Sequence[Row]) -> list[str]:
        """A warning for each column of words that is metadata, but is named like a language."""
        return [
            KeptAsMetadata(
                worded(
                    "The column {name} of {file} is kept as metadata. If it is a language, say "
                    "which, as in {name}=nqo_Nkoo.",
                    name=name,
                    file=self.file,
                )
            )
            for name, column in self.metadata.items()
            if may_be_language(self.names[column])
            and any(char.isalpha() for row in sample for char in row.metadata.get(name, ""))
        ]

    def table(self, rows: Iterable[Row]) -> Table:
        table = Table(
            list(self.languages),
            rows,
            list(self.metadata),
            has_ids=self.id is not None,
            labels={language: self.names[column] for language, column in self.languages.items()},
        )
        if len(self.languages) == 1 and self.metadata:
            table.warnings.append(
                KeptAsMetadata(
                    worded(
                        "{file} names one language, {language}. These columns are kept as "
                        "metadata: {names}.",
                        file=self.file,
                        language=table.columns[0],
                        names=", ".join(self.metadata),
                    )
                )
            )
        return table


def roles_in(source: Source, names: Sequence[str], options: Options) -> list[str]:
    """In a file such as `eng_Latn.parquet`, the column `text` is in the language of the name."""
    roles = roles_of(names, options)
    lowered = [name.lower() for name in names]
    if "text" in lowered and not any(map(is_language, roles)):
        with suppress(RefusalError):
            stem = source.name.removesuffix(source.suffix)
            given = source.language and parse_code(source.language)
            roles[lowered.index("text")] = given or language_of_file(stem).language
    return roles


def check_width(file: str, count: int) -> None:
    if count > MAX_COLUMNS:
        raise RefusalError(
            worded(
                "{file} has more than {limit} languages and other columns.",
                file=file,
                limit=grouped(MAX_COLUMNS),
            )
        )


def twice(place: str, first: str, second: str, language: str) -> RefusalError:
    fault = worded(
        "In {place}, {first} and {second} are both {language}.",
        place=place,
        first=first,
        second=second,
        language=language,
    )
    remedy = (
        worded("Remove one.")
        if first == second
        else worded(
            "Remove one, or give it its own code, as in {second}={language}_alt.",
            second=second,
            language=language,
        )
    )
    return RefusalError(" ".join([fault, remedy]))


def no_language(file: str) -> RefusalError:
    return RefusalError(
        worded(
            "{file} has no header that names a language. Add one, as in: id, eng_Latn, nqo_Nkoo. "
            "Or give the languages: one for each column, or as in source=eng_Latn.",
            file=file,
        )
    )
