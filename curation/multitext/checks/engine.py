"""Run the checks. The page's `checks/engine.js` mirrors this, and a test holds the two together."""

from collections.abc import Callable, Iterable, Sequence

from multitext.checks import likeness, numbers, patterns, terms
from multitext.checks.conventions import Check
from multitext.checks.findings import Finding, Source, Subject, Term
from multitext.checks.rules import Rules
from multitext.text.typed import is_blank

CHECKS: dict[Callable[[Subject], Iterable[Finding]], set[Check]] = {
    patterns.matches: {Check.LOOK_ALIKE, Check.FOREIGN_SCRIPT, Check.SPACING},
    numbers.differing: {Check.NUMBER},
    likeness.copied_source: {Check.COPIED_SOURCE},
    likeness.odd_length: {Check.LENGTH},
    terms.discouraged: {Check.TERM_DISCOURAGED},
    terms.missing: {Check.TERM_MISSING},
}
"""Each function, with what it can find."""


def check(
    text: str, rules: Rules, sources: Sequence[Source] = (), terms: Sequence[Term] = ()
) -> list[Finding]:
    """The findings in the order of the text. A blank text is not begun, so it has none."""
    if is_blank(text):
        return []
    subject = Subject(text, rules, [each for each in sources if not is_blank(each.text)], terms)
    needed = (run for run, finds in CHECKS.items() if finds.difference(rules["off"]))
    findings = (each for run in needed for each in run(subject) if each.check not in rules["off"])
    return sorted(findings, key=lambda each: each.start)
