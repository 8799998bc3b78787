"""Translators propose terms, and coordinators decide on them."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import NotFoundError, RefusalError
from multitext.formats.table import Table
from multitext.glossary import index
from multitext.glossary.entries import ANY_PAIR, Pair, entries_in, pair_in
from multitext.glossary.matching.inflection import plain_words
from multitext.glossary.models import (
    MAX_DISCOURAGED,
    MAX_PENDING,
    MAX_TERM_LENGTH,
    Pattern,
    Status,
    Term,
)
from multitext.organizations import audit
from multitext.organizations.models import Organization, Role
from multitext.organizations.permissions import Actor, member_behind, require_role
from multitext.text.typed import clean_typed, is_blank
from multitext.text.words import fold

IDENTITY = ("source_language", "target_language", "source", "target")
MAX_IMPORTED = 1_000
"""Agreed terms in one import, which is one transaction."""


@transaction.atomic
def propose_term(by: Actor, **values: Any) -> tuple[Term, bool]:
    """Give the term, and whether it is new. A coordinator's is approved at once."""
    require_role(by, Role.TRANSLATOR)
    member = member_behind(by)
    decides = member is None or member.has_role(Role.COORDINATOR)
    term = Term(proposed_by=member, status=Status.APPROVED if decides else Status.PROPOSED)
    _fill(term, values)
    _take_turn(term)
    same = Term.objects.filter(dictionary=None, **{name: getattr(term, name) for name in IDENTITY})
    if earlier := same.first():
        if decides:
            details = {name: value for name, value in values.items() if value}
            earlier = change_term(by, earlier, status=Status.APPROVED, **details)
        return earlier, False
    pending = Term.objects.filter(proposed_by=member, status=Status.PROPOSED)
    if not decides and pending.count() >= MAX_PENDING:
        raise RefusalError(_("Too many of your terms are waiting. Ask a coordinator to see them."))
    _store(term)
    return term, True


def import_terms(by: Actor, table: Table, pair: Pair = ANY_PAIR) -> int:
    """Approve a table's entries as terms of the team's own: all or none. Count the new ones."""
    require_role(by, Role.COORDINATOR)
    source, target = pair_in(table, pair)
    entries, added = list(entries_in(table, (source, target), MAX_IMPORTED)), 0
    with transaction.atomic():
        for line, entry in enumerate(entries, 1):
            try:
                if entry.source and entry.target:
                    values = {
                        "source_language": source,
                        "target_language": target,
                        **entry._asdict(),
                    }
                    added += propose_term(by, **values)[1]
            except ValidationError as error:
                raise RefusalError(f"Line {line}: {' '.join(error.messages)}") from error
        audit.record(by, "glossary.terms", gettext_noop("Imported terms: %(count)s"), count=added)
    return added


@transaction.atomic
def change_term(by: Actor, term: Term, **changes: Any) -> Term:
    """Edit, approve or reject a term. A dictionary's entry becomes a term of the team's own."""
    require_role(by, Role.COORDINATOR)
    _take_turn(term)
    current = Term.objects.filter(pk=term.pk).first()
    if current is None:
        raise NotFoundError("The term has been deleted.")
    if changes:
        _fill(current, {**changes, "dictionary": None})
        _store(current)
    return current


@transaction.atomic
def delete_term(by: Actor, term: Term) -> None:
    require_role(by, Role.COORDINATOR)
    _take_turn(term)
    term.delete()


def _take_turn(term: Term) -> None:
    """One change at a time, so that two equal proposals meet. Other tables' writes go on."""
    Organization.objects.select_for_update(no_key=True).get(pk=term.organization_id)


def _fill(term: Term, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(term, name, clean_typed(value) if isinstance(value, str) else value)
    term.searchable = index.searchable(term.source, term.target)
    term.clean_fields(exclude=["created_at"])
    if term.source_language == term.target_language:
        raise ValidationError({"target_language": _("Choose two different languages.")})
    for side in ("source", "target"):
        if not _has_word(getattr(term, side)):
            raise ValidationError({side: _("Give at least one word.")})
    term.discouraged = _clean_discouraged(term.discouraged, term.target)


def _has_word(text: str) -> bool:
    """A joiner belongs to a word, but alone it is nothing that anyone could see or type."""
    return not is_blank("".join(plain_words(text)))


def _clean_discouraged(forms: Sequence[str], target: str) -> list[str]:
    forms = list(dict.fromkeys(filter(_has_word, map(clean_typed, forms))))
    if len(forms) > MAX_DISCOURAGED or any(len(form) > MAX_TERM_LENGTH for form in forms):
        message = _("Give at most %(forms)s forms of up to %(length)s characters.")
        limits = {"forms": MAX_DISCOURAGED, "length": MAX_TERM_LENGTH}
        raise ValidationError({"discouraged": message % limits})
    if fold(target) in map(fold, forms):
        raise ValidationError({"discouraged": _("This is the translation itself.")})
    return forms


def _store(term: Term) -> None:
    term.full_clean()
    term.save()
    term.patterns.all().delete()
    if term.status == Status.APPROVED:
        rows = index.agreed_patterns(term.source_language, term.target_language, term.source)
        Pattern.objects.bulk_create(Pattern(term=term, **row._asdict()) for row in rows)
