"""Tell a file's language from its name."""

from typing import NamedTuple

from multitext.errors import RefusalError
from multitext.languages.codes import expand_tag, is_full_code, parse_code
from multitext.languages.wording import worded

# ISO 639-3 has a language for nearly every three letters, these among them.
NOT_LANGUAGES = frozenset({
    "all", "bak", "bpe", "csv", "dat", "dev", "hyp", "new", "old", "out", "raw", "ref", "src",
    "tgt", "tmp", "tok", "trg", "tst", "txt", "val",
})  # fmt: skip


class Label(NamedTuple):
    language: str
    script_is_assumed: bool = False


def language_of_file(name: str) -> Label:
    """Read names like `eng_Latn`, `eng_Latn.dev`, `corpus.eng_Latn` and `train.en`."""
    parts = name.split(".")[::-1]
    for part in parts:
        if is_full_code(part):
            return Label(parse_code(part))
    meaningful = [part for part in parts if part.lower() not in NOT_LANGUAGES]
    for part in meaningful:
        # `en-fr` names a pair, not English as spoken in France.
        names_a_pair = "-" in part and part.islower()
        if not names_a_pair and (code := expand_tag(part)):
            return Label(code, script_is_assumed=True)
        if part.lower() not in {"train", "test", "devtest", "valid"}:
            break
    raise RefusalError(
        worded(
            "The name {name} does not tell its language. Rename the file, as in corpus.eng_Latn, "
            "or give its language.",
            name=name,
        )
    )
