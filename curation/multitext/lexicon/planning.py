"""Decide what to learn again. This runs on beat, so it only counts, and never loads numpy."""

from multitext.jobs.actions import enqueue
from multitext.jobs.queries import failed_lately
from multitext.lexicon import material
from multitext.lexicon.models import Vocabulary
from multitext.lexicon.queries import lexicons

GROWTH = 1.1


def enqueue_what_is_due() -> None:
    for target in material.targets():
        vocabulary = Vocabulary.objects.filter(language=target).defer("words").first()
        if _is_due(material.count_texts(target), vocabulary.material if vocabulary else 0):
            _enqueue(f"Learn the words of {target}", "learn_vocabulary", language=target)
        learned = dict(lexicons().filter(target=target).values_list("source", "material"))
        for source in material.sources_read(target):
            if _is_due(material.count_pairs(source, target), learned.get(source, 0)):
                name = f"Learn translations from {source} to {target}"
                _enqueue(name, "learn_lexicon", source=source, target=target)


def _is_due(present: int, learned: int) -> bool:
    """Any loss counts, so that a deleted dataset is forgotten."""
    return not learned <= present <= learned * GROWTH


def _enqueue(name: str, function: str, **arguments: str) -> None:
    if not failed_lately(name):
        enqueue(name, f"multitext.lexicon.learning.{function}", **arguments)
