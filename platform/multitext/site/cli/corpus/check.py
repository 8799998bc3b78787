"""`corpus check` needs no database, and no Django, until an organization is named."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

import click
import django

from multitext.checks import engine
from multitext.checks.conventions import Conventions
from multitext.checks.defaults import defaults_for
from multitext.checks.findings import Finding, Source, Term
from multitext.checks.rules import Rules, compile_rules
from multitext.formats import lines
from multitext.formats.table import Table
from multitext.site.cli.corpus._tool import json_option
from multitext.site.cli.printing import say

UNDETERMINED = "und_Zyyy"
BATCH_SIZE = 100
BYTES_IN_MEMORY = 2**22

TermFinder = Callable[[list[str]], Sequence[Sequence[Term]]]
Findings = Iterable[tuple[int, Finding]]


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--language", metavar="LANG", help="FILE's language, unless its name tells it.")
@click.option("--source", type=click.File("rb"), help="The file that FILE translates.")
@click.option("--source-language", metavar="LANG", help="For the glossary, unless the name tells.")
@click.option("--encoding", default="utf-8", help="Such as cp1252, when the files are not UTF-8.")
@click.option("--org", help="Use this organization's rules and glossary.")
@json_option
def check(
    file: IO[bytes],
    language: str | None,
    source: IO[bytes] | None,
    source_language: str | None,
    encoding: str,
    org: str | None,
    as_json: bool,
) -> None:
    """List look-alike characters, foreign letters and odd spacing in a line file.

    With --source, also compare numbers, lengths and terms. Findings are no failure.
    """
    files = [lines.LineFile(Path(file.name).name, file, language)]
    if source:
        # Only a glossary needs the source's language, so that any name will do without one.
        named = source_language or (None if org else UNDETERMINED)
        files.append(lines.LineFile(Path(source.name).name, source, named))
    table = lines.read(files, encoding)
    language = table.columns[0]
    conventions, find_terms = _own_rules(org, table) if org else (defaults_for(language), None)
    counts: Counter[str] = Counter()
    findings = _findings(table, compile_rules(language, conventions), find_terms, counts)
    # Held back, on disk if need be: a fault late in the file must not leave half an answer.
    with SpooledTemporaryFile(BYTES_IN_MEMORY) as answer:
        for piece in _json(findings) if as_json else _table(findings):
            answer.write(piece.encode())
        answer.seek(0)
        copyfileobj(answer, sys.stdout.buffer)
    sys.stdout.flush()
    say(", ".join(f"{count:,} {name}" for name, count in counts.most_common()) or "No findings.")


def _own_rules(org: str, table: Table) -> tuple[Conventions, TermFinder | None]:
    django.setup()
    from multitext.conventions.queries import conventions_of
    from multitext.glossary.queries import terms_for
    from multitext.site.cli.arguments import enter

    enter(org)
    target, *sources = table.columns
    return conventions_of(target), partial(terms_for, sources[0], target) if sources else None


def _findings(
    table: Table, rules: Rules, find_terms: TermFinder | None, counts: Counter[str]
) -> Findings:
    rows = iter(table.rows)
    while batch := list(islice(rows, BATCH_SIZE)):
        terms = find_terms([row.texts[1] for row in batch]) if find_terms else [()] * len(batch)
        for row, found in zip(batch, terms, strict=True):
            text, *sources = map(Source, table.columns, row.texts)
            for finding in engine.check(text.text, rules, sources, found):
                counts[finding.check] += 1
                yield int(row.id), finding


def _json(findings: Findings) -> Iterator[str]:
    yield "["
    for index, (line, finding) in enumerate(findings):
        yield ",\n  " if index else "\n  "
        yield json.dumps({"line": line, **asdict(finding)}, ensure_ascii=False)
    yield "\n]\n"


def _table(findings: Findings) -> Iterator[str]:
    """Texts are quoted, which shows their spaces and keeps control codes from the terminal."""
    row = "{:>7}  {:>6}  {:<16}  {}\n".format
    for index, (line, finding) in enumerate(findings):
        if not index:
            yield row("line", "column", "check", "found")
        better = finding.expected if finding.fix is None else finding.fix
        advice = "" if better is None else f" -> {better!r}"
        yield row(line, finding.start + 1, finding.check, f"{finding.found!r}{advice}")
