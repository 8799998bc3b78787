"""Look-alikes, foreign letters and spacing: whatever a pattern finds."""

from collections.abc import Iterator

from multitext.checks.findings import Finding, Subject, compiled
from multitext.text.words import fold


def matches(subject: Subject) -> Iterator[Finding]:
    taken: set[int] = set()
    for rule in subject.rules["patterns"]:
        for match in compiled(rule["pattern"]).finditer(subject.text):
            if rule["unless_in_source"] and fold(match[0], keep_marks=False) in subject.quotable:
                continue
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                fix = "".join(match.groups()).join(rule["fix"]) if rule["fix"] else None
                yield subject.finding(rule["check"], match.span(), fix)
