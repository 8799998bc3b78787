"""Run the organization's rules and glossary over the translations."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.checks import engine
from multitext.checks.conventions import Check
from multitext.checks.findings import Finding, Source, Term
from multitext.checks.rules import compile_rules
from multitext.conventions.queries import conventions_of
from multitext.errors import RefusalError
from multitext.glossary.queries import terms_for
from multitext.lexicon.material import sources_read
from multitext.oversight.models import Fault, Proposal
from multitext.oversight.queries.texts import latest_revisions, source_columns, sources_of
from multitext.oversight.scanners.base import Scanner, new_text
from multitext.workflows.models import Project, Revision

MECHANICAL = (Check.LOOK_ALIKE, Check.SPACING)
"""The checks whose fixes are chosen by default. A number's or a term's needs reading."""
SOURCES_COMPARED = 3
PASSES = 3
"""One fix can call for another: a comma that has been replaced may then want a space."""

CheckText = Callable[[str], list[Finding]]


def checkers(
    project: Project, segment_ids: list[int], chosen: Collection[str] = tuple(Check)
) -> Iterator[tuple[Revision, CheckText]]:
    """Each segment's latest revision, and the chosen checks as they apply to that segment."""
    rules = compile_rules(project.target, conventions_of(project.target))
    rules["off"] += [each for each in Check if each not in chosen]
    read = sources_read(project.target)
    columns = sorted(source_columns(project), key=lambda each: each.language not in read)
    columns = columns[:SOURCES_COMPARED]
    latest = latest_revisions(project, segment_ids)
    sources = sources_of(latest, columns)
    terms: dict[int, list[Term]] = defaultdict(list)
    for language in (column.language for column in columns):
        texts = [sources[pk].get(language, "") for pk in latest]
        for pk, found in zip(latest, terms_for(language, project.target, texts), strict=True):
            terms[pk] += found
    for pk, revision in latest.items():
        own = [Source(*each) for each in sources[pk].items()]
        yield revision, partial(engine.check, rules=rules, sources=own, terms=terms[pk])


class Checker(Scanner):
    def examine(self, segment_ids: list[int]) -> Iterator[Fault]:
        for latest, check in checkers(self.project, segment_ids):
            by_check = defaultdict(list)
            for finding in map(asdict, check(latest.text)):
                by_check[finding.pop("check")].append(finding)
            for name, findings in by_check.items():
                yield Fault(revision=latest, name=name, findings=findings)


@dataclass
class Fixer(Scanner):
    checks: Sequence[str]

    def __post_init__(self) -> None:
        if not self.checks or not set(self.checks) <= set(Check):
            raise RefusalError(_("Choose one or more of the checks: %s.") % ", ".join(Check))

    def examine(self, segment_ids: list[int]) -> Iterator[Proposal]:
        for latest, check in checkers(self.project, segment_ids, self.checks):
            if (text := self._fixed(latest.text, check)) != latest.text:
                yield new_text(latest, text)

    def logged_as(self) -> tuple[str, dict[str, object]]:
        return gettext_noop("Applied the checks’ fixes in %(project)s"), {"checks": self.checks}

    def _fixed(self, text: str, check: CheckText) -> str:
        for _pass in range(PASSES):
            pieces, at = [], 0
            for each in check(text):
                if each.fix is not None and each.start >= at:
                    pieces += [text[at : each.start], each.fix]
                    at = each.end
            if not pieces:
                break
            text = "".join(pieces) + text[at:]
        return text
