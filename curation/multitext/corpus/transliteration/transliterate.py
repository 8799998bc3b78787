"""Add to a corpus one of its languages in another script."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from multitext.corpus.columns import column_of
from multitext.corpus.transliteration.rules import Rules, included_text
from multitext.corpus.watching import UNWATCHED, Watcher
from multitext.errors import RefusalError
from multitext.formats.table import Row, Table
from multitext.languages.codes import parse_code, script_of
from multitext.languages.wording import either, grouped, worded
from multitext.text.characters import to_notation
from multitext.text.typed import MAX_LENGTH


@dataclass(frozen=True)
class Transliterating:
    table: str
    """The name of an included rule table, or of the file whose `text` is given."""
    text: str = ""
    language: str = ""
    """By default the only one in the rules' script."""
    target: str = ""
    """By default the same language in the other script."""

    def __post_init__(self) -> None:
        script = self.rules().target
        if self.target and script_of(parse_code(self.target)) != script:
            raise RefusalError(
                worded(
                    "{table} writes {script}, so it cannot make {target}.",
                    table=self.table,
                    script=script,
                    target=self.target,
                )
            )

    def rules(self) -> Rules:
        return Rules(self.text or included_text(self.table))


def transliterate(table: Table, options: Transliterating, watcher: Watcher = UNWATCHED) -> Table:
    """The machine-made language is the last column. What no rule matches stays as it is."""
    rules = options.rules()
    source = options.language or _only_language(table, rules.source)
    at = column_of(table, source)
    if script_of(source) != rules.source:
        raise RefusalError(
            worded(
                "{table} reads {script}, so it cannot read {source}.",
                table=options.table,
                script=rules.source,
                source=source,
            )
        )
    target = parse_code(options.target or source.replace(rules.source, rules.target, 1))
    if target in table.columns:
        raise RefusalError(
            worded(
                "The corpus has {target} already. Name the new language, as in {code}_auto.",
                target=target,
                code=target[:8],
            )
        )

    def rows() -> Iterator[Row]:
        for row in watcher.track(table.rows, worded("Transliterating")):
            text = rules.apply(row.texts[at])
            if len(text) > MAX_LENGTH:
                watcher.doubt(
                    row,
                    "too_long",
                    worded("Left empty: over {limit} characters.", limit=grouped(MAX_LENGTH)),
                )
                text = ""
            if left := rules.unmapped(text):
                watcher.doubt(row, "unmapped", " ".join(map(to_notation, dict.fromkeys(left))))
            yield row._replace(texts=[*row.texts, text])

    return replace(table, columns=[*table.columns, target], rows=rows())


def _only_language(table: Table, script: str) -> str:
    found = [each for each in table.columns if script_of(each) == script]
    if not found:
        raise RefusalError(
            worded(
                "The rules read {script}. The corpus has {names}.",
                script=script,
                names=", ".join(table.columns),
            )
        )
    if len(found) > 1:
        raise RefusalError(
            worded("Say which language to transliterate: {names}.", names=either(found))
        )
    return found[0]
