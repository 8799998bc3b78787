"""What the names at the top of a table mean, and in which row they stand."""

import re
from collections.abc import Sequence

from multitext.formats.cells import Cells
from multitext.formats.options import ID, NO_LANGUAGE, Options
from multitext.languages.codes import is_full_code
from multitext.languages.filenames import NOT_LANGUAGES
from multitext.languages.labels import is_rare_code, language_of_label

HEAD = 30
"""Rows among which the header is looked for."""
ID_NAMES = ("id", "sid", "sentenceid", "segmentid", "sentid", "segid")
"""Without spaces and dashes. Of several in one header, the earliest here is the id."""
METADATA_PREFIX = "metadata:"
# Each is also the code of a language.
COMMON_NAMES = NOT_LANGUAGES | {
    "age", "alt", "avg", "day", "def", "doc", "end", "idx", "img", "key", "len", "lid", "loc",
    "log", "max", "min", "msg", "mt", "nb", "no", "nr", "num", "ord", "pos", "row", "seg", "seq",
    "set", "sex", "sum", "tag", "to", "top", "ts", "uid", "uri", "url", "use", "ver", "who",
}  # fmt: skip


def role_of(name: str) -> str:
    """A language, `ID` or `NO_LANGUAGE`."""
    if _bare(name) in ID_NAMES:
        return ID
    if re.split("[-_]", name.strip().lower())[0] in COMMON_NAMES and not is_full_code(name):
        return (re.fullmatch("[a-z]+-[A-Z]{2}", name) and language_of_label(name)) or NO_LANGUAGE
    if re.fullmatch("[a-z]+[-_]id", name):  # `doc_id` is not Dogri as spoken in Indonesia
        return NO_LANGUAGE
    return language_of_label(name) or NO_LANGUAGE


def roles_of(names: Sequence[str], options: Options) -> list[str]:
    given = [options.given(name) for name in names]
    roles = [role or role_of(name) for role, name in zip(given, names, strict=True)]
    ids = [index for index, role in enumerate(roles) if role == ID]
    ids.sort(key=lambda index: -1 if given[index] else ID_NAMES.index(_bare(names[index])))
    for index in ids[1:]:
        roles[index] = NO_LANGUAGE
    return roles


def is_language(role: str) -> bool:
    return role not in {ID, NO_LANGUAGE}


def find_header(rows: Sequence[Cells], options: Options) -> tuple[int, int]:
    """The header's index among the first rows and its weight, which is 0 if there is none.

    A word list holds `am` and `French` too. So below a row that is as wide as itself, and so no
    title, a header must have an id column or two full codes.
    """
    best, widest = (0, 0), 0
    for index, (_, names) in enumerate(rows):
        width = sum(map(bool, names))
        is_plain = sum(map(is_full_code, names)) > 1 or ID in map(_bare, names)
        if (width > widest or is_plain) and (weight := _weight(names, options)) > best[1]:
            best = index, weight
        widest = max(widest, width)
    return best


def header_of_metadata(name: str) -> str:
    """Mark a name that would be read back as something else."""
    is_plain = role_of(name) == NO_LANGUAGE and not name.startswith(METADATA_PREFIX)
    return name if is_plain else METADATA_PREFIX + name


def _weight(names: Sequence[str], options: Options) -> int:
    roles = roles_of(names, options)
    sure = sum(
        is_language(role) and (bool(options.given(name)) or not is_rare_code(name))
        for name, role in zip(names, roles, strict=True)
    )
    return sure + (ID in roles)


def _bare(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())
