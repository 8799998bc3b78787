"""Decide what to learn again. This runs on beat, so it only counts, and never loads numpy."""

from datetime import datetime

from multitext.jobs.actions import enqueue
from multitext.jobs.queries import failed_lately
from multitext.lexicon import material
from multitext.lexicon.models import Vocabulary
from multitext.lexicon.queries import lexicons

GROWTH = 1.1


def enqueue_what_is_due() -> None:
    for target in material.targets():
        vocabulary = Vocabulary.objects.filter(language=target)
        learned = vocabulary.values_list("material", "updated_at").first()
        if _is_due(material.lots_of_texts(target), learned):
            _enqueue(f"Learn the words of {target}", "learn_vocabulary", language=target)
        for source in material.sources_read(target):
            lexicon = lexicons().filter(source=source, target=target)
            learned = lexicon.values_list("material", "created_at").first()
            if _is_due(material.lots_of_pairs(source, target), learned):
                name = f"Learn translations from {source} to {target}"
                _enqueue(name, "learn_lexicon", source=source, target=target)


def _is_due(lots: list[material.Lot], learned: tuple[int, datetime] | None) -> bool:
    """Any loss counts, so that a deleted dataset is forgotten even if another takes its place."""
    if learned is None:
        return material.total(lots) > 0
    size, learned_at = learned
    remaining = material.total(lot for lot in lots if lot.created_at <= learned_at)
    return remaining < size or material.total(lots) > size * GROWTH


def _enqueue(name: str, function: str, **arguments: str) -> None:
    if not failed_lately(name):
        enqueue(name, f"multitext.lexicon.learning.{function}", **arguments)
