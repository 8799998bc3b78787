"""A lexicon is written in small transactions while hidden, then shown by one switch."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from multitext.lexicon.models import MAX_PHRASE_LENGTH, Lexicon, Phrase, Vocabulary
from multitext.lexicon.queries import lexicons
from multitext.organizations.bulk import batches, insert_rows
from multitext.organizations.locks import lock_organization

PHRASES_PER_TRANSACTION = 2_000
ABANDONED_AFTER = timedelta(hours=1)


def store_lexicon(
    source: str, target: str, phrases: Mapping[str, Sequence[str]], *, material: int
) -> None:
    """Replace a direction's lexicon. Until the new one is whole, the old one answers."""
    lexicon = Lexicon.objects.create(source=source, target=target, material=material)
    rows = (
        (lexicon.pk, key, "\n".join(translations))
        for key, translations in phrases.items()
        if len(key) <= MAX_PHRASE_LENGTH
    )
    for batch in batches(rows, PHRASES_PER_TRANSACTION):
        with transaction.atomic():
            insert_rows(Phrase, ["lexicon_id", "key", "translations"], batch)
    replaced = _show(lexicon)
    long_ago = timezone.now() - ABANDONED_AFTER
    for old in {*replaced, *Lexicon.objects.filter(is_visible=False, created_at__lt=long_ago)}:
        _erase(old)


def store_vocabulary(language: str, words: Sequence[str], *, material: int) -> None:
    Vocabulary.objects.update_or_create(
        language=language, defaults={"words": words, "material": material}
    )


@transaction.atomic
def _show(lexicon: Lexicon) -> list[Lexicon]:
    """Return what it replaces. The lock makes a job and a command take turns."""
    lock_organization()
    shown = lexicons().filter(source=lexicon.source, target=lexicon.target)
    replaced = list(shown.all())
    shown.update(is_visible=False)
    Lexicon.objects.filter(pk=lexicon.pk).update(is_visible=True)
    return replaced


def _erase(lexicon: Lexicon) -> None:
    for ids in batches(lexicon.phrases.values_list("pk", flat=True), PHRASES_PER_TRANSACTION):
        Phrase.objects.filter(pk__in=ids).delete()
    lexicon.delete()
