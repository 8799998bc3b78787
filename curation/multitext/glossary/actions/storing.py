"""Check a term's values, and store it with the patterns that find it."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from multitext.glossary import index
from multitext.glossary.matching.inflection import plain_words
from multitext.glossary.models import (
    MAX_DISCOURAGED,
    MAX_TERM_LENGTH,
    Pattern,
    Status,
    Term,
)
from multitext.text.typed import clean_typed, is_blank
from multitext.text.words import fold


def fill(term: Term, values: dict[str, Any]) -> None:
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


def store(term: Term) -> None:
    term.full_clean()
    term.save()
    term.patterns.all().delete()
    if term.status == Status.APPROVED:
        rows = index.agreed_patterns(term.source_language, term.target_language, term.source)
        Pattern.objects.bulk_create(Pattern(term=term, **row._asdict()) for row in rows)
