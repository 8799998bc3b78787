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
TITLE_CELLS = 2
"""As in `Translator:`, `Awa`."""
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
    What stands below `id` or `source`, or is repeated by the next row, is text all the same.
    """
    best, merit, widest, claimed = 0, (0, False, 0), 0, 0
    for index, (_, cells) in enumerate(rows):
        names = [name for name in cells if name]
        known = _known(names, options)
        is_pure = index < TITLE_ROWS and len(set(known)) == len(names) > 1
        codes = sum(map(is_full_code, names))
        is_plain = ID in known or ((is_pure or codes > 1) and len(names) > claimed)
        own = (len(known), is_pure, codes if index == best + 1 else 0)
        is_better = known and own > merit and (len(names) > widest or is_plain)
        if is_better and (ID in known or not _has_codes_as_values(rows, index)):
            best, merit = index, (len(known), is_pure, codes)
        widest = max(widest, len(names))
        if is_generic(names) or (ID in known and len(names) > TITLE_CELLS):
            claimed = max(claimed, len(names))
    return best, merit[0]


def is_generic(names: Sequence[str]) -> bool:
    """Such as `source` and `target`."""
    return len(names) > 1 and {name.lower() for name in names} <= {ID, *TEXT_WORDS}


def may_be_language(name: str) -> bool:
    """Of a column that is read as none: `no`, `mt`, or a mistyped code such as `nqo_Nko`."""
    is_code = len(name) == len(ID) and language_of_label(name)
    return bool(is_code or re.fullmatch(r"[a-z]{2,3}_[A-Z][a-z]{1,5}(\W.*(?<!\d))?", name))


def header_of_metadata(name: str) -> str:
    """Mark a name that would be read back as something else."""
    is_plain = role_of(name) == NO_LANGUAGE and not name.startswith(METADATA_PREFIX)
    return name if is_plain else METADATA_PREFIX + name


def _has_codes_as_values(rows: Sequence[Cells], index: int) -> bool:
    """Many corpora say `eng_Latn` and `fra_Latn` in each row, beside its texts."""
    cells = rows[index].values
    columns = [column for column, cell in enumerate(cells) if _known([cell], Options())]
    neighbours = (row.values for row in rows[max(index - 1, 0) : index + 2] if row.values != cells)
    is_repeated = (all(other[c : c + 1] == [cells[c]] for c in columns) for other in neighbours)
    return bool(columns) and any(is_repeated)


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
