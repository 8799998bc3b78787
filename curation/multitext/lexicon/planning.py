"""Decide what to learn again. This runs on beat, so it only counts, and never loads numpy."""

from datetime import datetime, timedelta

from multitext.jobs.actions import enqueue
from multitext.jobs.queries import failed_lately
from multitext.lexicon import material
from multitext.lexicon.models import Vocabulary
from multitext.lexicon.queries import lexicons
from multitext.organizations.models import Event
from multitext.workflows.models import Revision

GROWTH = 1.1
LONGEST_REWRITE = timedelta(days=1)


def enqueue_what_is_due() -> None:
    """What was learned is kept right too, though nobody reads its languages at present."""
    targets = material.targets()
    words = {
        language: (size, at)
        for language, size, at in Vocabulary.objects.values_list(
            "language", "material", "updated_at"
        )
    }
    for target in sorted({*targets, *words}):
        if _is_due(material.lots_of_texts(target), words.get(target), target):
            _enqueue(f"Learn the words of {target}", "learn_vocabulary", language=target)
    stored = lexicons().values_list("source", "target", "material", "created_at")
    learned = {(source, target): (size, at) for source, target, size, at in stored}
    read = {(source, target) for target in targets for source in material.sources_read(target)}
    for source, target in sorted({*read, *learned}):
        if _is_due(material.lots_of_pairs(source, target), learned.get((source, target)), target):
            name = f"Learn translations from {source} to {target}"
            _enqueue(name, "learn_lexicon", source=source, target=target)


def _is_due(lots: list[material.Lot], learned: tuple[int, datetime] | None, target: str) -> bool:
    """Any loss counts, so that a deleted dataset is forgotten even if another takes its place."""
    if learned is None:
        return material.total(lots) > 0
    size, learned_at = learned
    remaining = material.total(lot for lot in lots if lot.created_at <= learned_at)
    is_resized = remaining < size or material.total(lots) > size * GROWTH
    return is_resized or _was_rewritten(target, learned_at)


def _was_rewritten(target: str, since: datetime) -> bool:
    """A fix or an undo can change finished texts and leave their number as it was."""
    events = Event.objects.filter(created_at__gt=since - LONGEST_REWRITE)
    rewritten = Revision.objects.filter(event__in=events, created_at__gt=since, is_final=True)
    return target in rewritten.values_list("project__target", flat=True).distinct()


def _enqueue(name: str, function: str, **arguments: str) -> None:
    if not failed_lately(name):
        enqueue(name, f"multitext.lexicon.learning.{function}", **arguments)
