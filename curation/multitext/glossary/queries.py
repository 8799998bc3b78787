from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length

from multitext.datasets.models import Column
from multitext.errors import NotFoundError, RefusalError
from multitext.formats.registry import Format
from multitext.formats.table import Row, Table
from multitext.glossary.index import searchable
from multitext.glossary.matching.finder import Candidate, Finder
from multitext.glossary.matching.finder import FoundTerm as FoundTerm
from multitext.glossary.models import Dictionary, Pattern, Status, Term
from multitext.languages.wording import worded
from multitext.organizations.bulk import batches
from multitext.organizations.models import Member, Qualification, Role
from multitext.organizations.permissions import Actor
from multitext.workflows.models import Project

KEYS_PER_QUERY = 5_000


def terms_for(source: str, target: str, texts: Sequence[str]) -> list[list[FoundTerm]]:
    """The approved terms in each text: the agreed ones, then a few dictionary entries."""
    patterns = Pattern.objects.filter(source_language=source, target_language=target)
    if not patterns.exists():
        return [[] for _ in texts]
    finder = Finder(texts, source)
    shown = patterns.filter(Q(term__dictionary=None) | Q(term__dictionary__is_visible=True))
    fields = ["source_language", "source", "target", "note", "discouraged", "dictionary"]
    rows = shown.values_list("key", "words", *(f"term__{name}" for name in fields))
    candidates = defaultdict(list)
    for keys in batches(finder.keys, KEYS_PER_QUERY):
        for key, words, language, *sides, note, avoid, dictionary in rows.filter(key__in=keys):
            ours, theirs = sides if language == source else reversed(sides)
            forms = avoid if language == source else []
            candidate = Candidate(words.split(), ours, theirs, note, forms, dictionary is None)
            candidates[key].append(candidate)
    return finder.find(candidates)


def terms_seen_by(actor: Actor) -> QuerySet[Term]:
    """Translators see the approved terms, and what became of their own proposals."""
    terms = _terms().select_related("proposed_by__user", "dictionary")
    if isinstance(actor, Member) and not actor.has_role(Role.COORDINATOR):
        return terms.filter(Q(status=Status.APPROVED) | Q(proposed_by=actor))
    return terms


def term_numbered(actor: Actor, number: int) -> Term:
    if term := terms_seen_by(actor).filter(pk=number).first():
        return term
    raise NotFoundError(f"There is no term {number}.")


def proposals_first(terms: QuerySet[Term]) -> QuerySet[Term]:
    """Proposals, agreed terms, rejected ones, then the dictionaries."""
    return terms.order_by(
        _first(status=Status.PROPOSED), _first(dictionary=None), "status", "searchable", "pk"
    )


def search(terms: QuerySet[Term], text: str) -> QuerySet[Term]:
    """The terms with words that begin as the text does, on either side.

    Agreed terms come first, then whole words, then short entries.
    """
    whole = searchable(text)
    if whole.isspace():
        return terms.none()
    return terms.filter(searchable__contains=whole.rstrip()).order_by(
        _first(dictionary=None), _first(searchable__contains=whole), Length("source"), "pk"
    )


def dictionaries() -> QuerySet[Dictionary]:
    return Dictionary.objects.filter(is_visible=True).order_by("pk")


def dictionary_numbered(number: int) -> Dictionary:
    if dictionary := dictionaries().filter(pk=number).first():
        return dictionary
    raise NotFoundError(f"There is no dictionary {number}.")


def approved_between(source: str, target: str) -> Iterator[Term]:
    """What `terms_for` draws on. Entries that were imported the other way round are turned."""
    forward = Q(source_language=source, target_language=target)
    backward = Q(source_language=target, target_language=source, dictionary__isnull=False)
    terms = _terms().filter(forward | backward, status=Status.APPROVED)
    for term in terms.order_by("pk").iterator():
        if term.source_language != source:
            term.source, term.target, term.discouraged = term.target, term.source, []
        yield term


def table_of(source: str, target: str, format: Format) -> Table:
    """Line files hold the two languages alone."""
    if source == target:
        raise RefusalError(worded("A glossary lies between two languages. Choose another target."))

    def rows() -> Iterator[Row]:
        for term in approved_between(source, target):
            facts = {"note": term.note, "discouraged": "; ".join(term.discouraged)}
            yield Row(
                str(term.pk), [term.source, term.target], {k: v for k, v in facts.items() if v}
            )

    return Table([source, target], rows(), [] if format.is_folder else ["note", "discouraged"])


def languages_in_use() -> set[str]:
    """The languages between which a member may want a term."""
    return {
        *Column.objects.filter(is_visible=True).values_list("language", flat=True),
        *Project.objects.values_list("target", flat=True),
        *Qualification.objects.values_list("language", flat=True),
        *chain(
            *Term.objects.filter(dictionary=None)
            .values_list("source_language", "target_language")
            .distinct()
        ),
        *dictionaries().values_list("source_language", flat=True),
        *dictionaries().values_list("target_language", flat=True),
    }


def _terms() -> QuerySet[Term]:
    return Term.objects.filter(Q(dictionary=None) | Q(dictionary__is_visible=True))


def _first(**condition: object) -> Case:
    return Case(When(Q(**condition), then=0), default=1)
