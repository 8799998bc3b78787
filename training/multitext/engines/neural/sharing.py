"""One vocabulary for a model's own text, its parent's, and that of the models that will follow."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from multitext.engines.material import Material
from multitext.engines.model import ENGINE
from multitext.engines.neural.batches import Lesson
from multitext.engines.neural.lessons import lessons_of
from multitext.engines.neural.settings import DataSettings
from multitext.engines.neural.vocabulary import FILE, SYNTHETIC, Vocabulary

ENOUGH_LINES = 100_000


def shared_vocabulary(
    settings: DataSettings, material: Material, related: Material | None, parent: Path | None
) -> bytes:
    own = lessons_of(material, settings, both_ways=bool(settings.both_directions_steps))
    others = lessons_of(related, settings) if related else []
    later = (line for each in material.vocabulary for line in each.lines)
    lines = _balanced(_texts(own), _texts(others), later)
    tags = [SYNTHETIC, *(tag for each in own + others for tag in each.tags)]
    learned = Vocabulary.learn(lines, tags, settings.vocabulary, settings.pieces)
    if parent:
        return Vocabulary((parent / ENGINE / FILE).read_bytes()).extended(learned).model
    return learned.model


def _texts(lessons: Iterable[Lesson]) -> Iterable[str]:
    return (text for each in lessons for pair in each.pairs for text in pair)


def _balanced(*texts: Iterable[str]) -> list[str]:
    """Millions of a parent's lines would otherwise leave no piece for a small language."""
    groups = [lines for each in texts if (lines := list(dict.fromkeys(each)))]
    most = max(ENOUGH_LINES, min(map(len, groups)))
    chance = Random(0)  # noqa: S311
    return [line for e in groups for line in (chance.sample(e, most) if len(e) > most else e)]
