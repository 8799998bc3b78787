"""Translators propose terms, and coordinators decide on them."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from multitext.errors import NotFoundError, RefusalError
from multitext.formats.table import Table
from multitext.glossary.actions.storing import fill, store
from multitext.glossary.entries import ANY_PAIR, Pair, entries_in, pair_in
from multitext.glossary.models import (
    MAX_PENDING,
    Status,
    Term,
)
from multitext.languages.wording import worded
from multitext.organizations import audit
from multitext.organizations.locks import lock_organization
from multitext.organizations.models import Role
from multitext.organizations.permissions import OPERATOR, Actor, member_behind, require_role

IDENTITY = ("source_language", "target_language", "source", "target")
MAX_IMPORTED = 1_000
"""Agreed terms in one import, which is one transaction."""


@transaction.atomic
def propose_term(by: Actor, **values: Any) -> tuple[Term, bool]:
    """Give the term, and whether it is new. A coordinator's is approved at once."""
    require_role(by, Role.TRANSLATOR)
    term, is_new = _propose(by, values)
    if _decides(by) and is_new:
        _record(by, "add", gettext_noop("Added the term %(term)s"), term)
    elif _decides(by):
        _record(by, "change", gettext_noop("Changed the term %(term)s"), term)
    return term, is_new


def _decides(by: Actor) -> bool:
    return by is OPERATOR or by.has_role(Role.COORDINATOR)


def _propose(by: Actor, values: dict[str, Any]) -> tuple[Term, bool]:
    member, decides = member_behind(by), _decides(by)
    term = Term(proposed_by=member, status=Status.APPROVED if decides else Status.PROPOSED)
    fill(term, values)
    lock_organization()  # so that two equal proposals meet
    same = Term.objects.filter(dictionary=None, **{name: getattr(term, name) for name in IDENTITY})
    if earlier := same.first():
        if decides:
            details = {name: value for name, value in values.items() if value}
            fill(earlier, {"status": Status.APPROVED, **details})
            store(earlier)
        return earlier, False
    pending = Term.objects.filter(proposed_by=member, status=Status.PROPOSED)
    if not decides and pending.count() >= MAX_PENDING:
        raise RefusalError(_("Too many of your terms are waiting. Ask a coordinator to see them."))
    store(term)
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
                    added += _propose(by, values)[1]
            except ValidationError as error:
                raise RefusalError(
                    worded("Line {line}: {cause}", line=line, cause=" ".join(error.messages))
                ) from error
        audit.record(by, "glossary.terms", gettext_noop("Imported terms: %(count)s"), count=added)
    return added


@transaction.atomic
def change_term(by: Actor, term: Term, **changes: Any) -> Term:
    """Edit, approve or reject a term. A dictionary's entry becomes a term of the team's own."""
    require_role(by, Role.COORDINATOR)
    lock_organization()
    current = Term.objects.filter(pk=term.pk).first()
    if current is None:
        raise NotFoundError("The term has been deleted.")
    if changes:
        fill(current, {**changes, "dictionary": None})
        store(current)
        _record(by, "change", gettext_noop("Changed the term %(term)s"), current)
    return current


@transaction.atomic
def delete_term(by: Actor, term: Term) -> None:
    require_role(by, Role.COORDINATOR)
    lock_organization()
    term.delete()
    _record(by, "delete", gettext_noop("Deleted the term %(term)s"), term)


def _record(by: Actor, verb: str, message: str, term: Term) -> None:
    details = {"term": term.source, "translation": term.target, "status": term.status}
    audit.record(by, f"term.{verb}", message, **details)
