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
TITLE_ROWS = 5
INVISIBLE = " \u200b\u200e\u200f\ufeff"
"""What comes along when a name is pasted."""
ID_NAMES = ("id", "sid", "sentenceid", "segmentid", "sentid", "segid")
"""Without spaces and dashes. Of several in one header, the earliest here is the id."""
TEXT_WORDS = ("text", "sentence", "translation", "source", "target", "src", "tgt", "term")
TEXT_WORD = re.compile(
    "^(?:{0}):?[-_ ]|(?<!_)[-_ ]\\(?(?:{0})\\)?$".format("|".join(TEXT_WORDS)), re.IGNORECASE
)
METADATA_PREFIX = "metadata:"
# Each is also the code of a language.
COMMON_NAMES = NOT_LANGUAGES | {
    "age", "alt", "avg", "cer", "day", "def", "doc", "end", "idx", "img", "key", "len", "lid",
    "loc", "log", "max", "min", "msg", "mt", "nb", "no", "nom", "nr", "num", "ord", "pos", "ppl",
    "rev", "row", "seg", "seq", "set", "sex", "sim", "sum", "tag", "ter", "to", "top", "ts", "uid",
    "uri", "url", "use", "ver", "wer", "who",
}  # fmt: skip


def role_of(name: str) -> str:
    """A language, `ID` or `NO_LANGUAGE`."""
    if _bare(name) in ID_NAMES:
        return ID
    if language := _language(name.strip(INVISIBLE)):
        return language
    # `text_en`, `French translation` and `Source (English)`, but not `nqo_Nkoo__translation`.
    rest = TEXT_WORD.sub("", name, count=1).strip(" ()[]:")
    is_sure = rest != name and not is_rare_code(rest)
    return (is_sure and _language(rest)) or NO_LANGUAGE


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
    title, a header must have an id column, two full codes, or near the top nothing but languages.
    """
    best, merit, widest = 0, (0, False), 0
    for index, (_, cells) in enumerate(rows):
        names = [name for name in cells if name]
        known = _known(names, options)
        is_pure = index < TITLE_ROWS and len(set(known)) == len(names) > 1
        is_plain = is_pure or ID in known or sum(map(is_full_code, names)) > 1
        if (len(names) > widest or is_plain) and (len(known), is_pure) > merit:
            best, merit = index, (len(known), is_pure)
        widest = max(widest, len(names))
    return best, merit[0]


def header_of_metadata(name: str) -> str:
    """Mark a name that would be read back as something else."""
    is_plain = role_of(name) == NO_LANGUAGE and not name.startswith(METADATA_PREFIX)
    return name if is_plain else METADATA_PREFIX + name


def _language(name: str) -> str | None:
    first, *others = re.split("[-_ ]", name.lower())
    is_code = is_full_code(name) or re.fullmatch("[a-z]+-[A-Z]{2}", name)
    # `doc_id` is not Dogri as spoken in Indonesia.
    if not is_code and (first in COMMON_NAMES or ID in [first, *others] or first == "is" != name):
        return None
    return language_of_label(name)


def _known(names: Sequence[str], options: Options) -> list[str]:
    """The id and the languages among the names, without those that may be mere words."""
    return [
        role
        for name, role in zip(names, roles_of(names, options), strict=True)
        if role == ID or (is_language(role) and (options.given(name) or not is_rare_code(name)))
    ]


def _bare(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower()).strip(INVISIBLE)
