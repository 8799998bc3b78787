"""The glossary's required terms. A dictionary's entries help, and never warn."""

from collections.abc import Iterator

from multitext.checks.conventions import Check
from multitext.checks.findings import Finding, Subject, Term
from multitext.text.words import WORD, bare_words, fold, words

Span = tuple[int, int]


def discouraged(subject: Subject) -> Iterator[Finding]:
    found = {
        span: term.target
        for term in _required(subject)
        for span in _discouraged_spans(subject, term)
    }
    for span, target in found.items():
        first = subject.text[span[0]]
        fix = target if first == first.lower() else target[:1].upper() + target[1:]
        yield subject.finding(Check.TERM_DISCOURAGED, span, fix, target)


def missing(subject: Subject) -> Iterator[Finding]:
    """Where the glossary has several translations of a word, any of them will do."""
    required = _required(subject)
    met = {
        term.target
        for term in required
        if _is_used(subject.text, term.target) or _discouraged_spans(subject, term)
    }
    for term in required:
        choices = _choices(subject, term)
        if met.isdisjoint(choices):
            met.update(choices)  # a word is missed once, however many sources have it
            yield subject.missing(Check.TERM_MISSING, term.target)


def _required(subject: Subject) -> list[Term]:
    return [term for term in subject.terms if term.required]


def _choices(subject: Subject, term: Term) -> set[str]:
    """The translations of the term's word, and of the words that share one with it.

    The second kind is mostly the same word in another source language, whose entries may differ.
    """
    required = _required(subject)
    own = {each.target for each in required if each.found == term.found}
    alike = {each.found for each in required if each.target in own}
    return {each.target for each in required if each.found in alike}


def _is_used(text: str, phrase: str) -> bool:
    """Inflection may change either end of a word, so two thirds of it in one piece are enough."""
    plain = fold(text, keep_marks=False)

    def has_stem_of(word: str) -> bool:
        size = min(len(word), max(4, len(word) * 2 // 3))
        return any(word[at : at + size] in plain for at in range(len(word) - size + 1))

    return all(map(has_stem_of, bare_words(phrase)))


def _discouraged_spans(subject: Subject, term: Term) -> list[Span]:
    text, choices, spans = subject.text, _choices(subject, term), []
    for form in term.discouraged:
        # A form may be discouraged for its marks alone, or be a part of a right translation.
        keep_marks = fold(form, keep_marks=False) in {fold(c, keep_marks=False) for c in choices}
        right = [span for choice in choices for span in _spans(text, choice, keep_marks)]
        spans += [
            (start, end)
            for start, end in _spans(text, form, keep_marks)
            if not any(first <= start and end <= last for first, last in right)
        ]
    return spans


def _spans(text: str, phrase: str, keep_marks: bool) -> list[Span]:
    wanted = [fold(word, keep_marks=keep_marks) for word in words(phrase)]
    matches = list(WORD.finditer(text))
    written = [fold(match[0], keep_marks=keep_marks) for match in matches]
    return [
        (matches[at].start(), matches[at + len(wanted) - 1].end())
        for at in range(len(written))
        if wanted and written[at : at + len(wanted)] == wanted
    ]
