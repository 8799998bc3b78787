"""Run the checks. The page's `checks/engine.js` mirrors this, and a test holds the two together."""

from collections.abc import Callable, Iterable, Sequence

from multitext.checks import likeness, numbers, patterns, terms
from multitext.checks.findings import Finding, Source, Subject, Term
from multitext.checks.rules import Rules
from multitext.text.typed import is_blank

CHECKS: list[Callable[[Subject], Iterable[Finding]]] = [
    patterns.matches,
    numbers.differing,
    likeness.copied_source,
    likeness.odd_length,
    terms.discouraged,
    terms.missing,
]


def check(
    text: str, rules: Rules, sources: Sequence[Source] = (), terms: Sequence[Term] = ()
) -> list[Finding]:
    """The findings in the order of the text. A blank text is not begun, so it has none."""
    if is_blank(text):
        return []
    subject = Subject(text, rules, [each for each in sources if not is_blank(each.text)], terms)
    findings = (each for run in CHECKS for each in run(subject) if each.check not in rules["off"])
    return sorted(findings, key=lambda each: each.start)
