"""What a recipe makes of the material."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from multitext.corpus.augmenting.augment import VARIANTS, Operation
from multitext.engines.material import Bitext, Direction, Material, with_backwards
from multitext.engines.neural.batches import Lesson
from multitext.engines.neural.settings import DataSettings
from multitext.engines.neural.spans import aligned
from multitext.engines.neural.vocabulary import SYNTHETIC, prefix_of
from multitext.errors import RefusalError
from multitext.languages.wording import worded


def lessons_of(material: Material, settings: DataSettings, both_ways: bool = False) -> list[Lesson]:
    bitexts = [each for each in material.train if each.pairs]
    bitexts += [
        replace(each, repeats=each.repeats * settings.lexicon_repeats)
        for each in material.dictionaries
    ]
    if both_ways:
        bitexts = with_backwards(bitexts)
    bitexts += [
        _varied(each, VARIANTS[Operation(name)], Random(name), settings.variant_share)  # noqa: S311
        for each in bitexts
        for name in settings.variants
    ]
    if settings.autoencode:
        bitexts += [
            Bitext(each.name, Direction(each.language, each.language), _copies(each.lines))
            for each in material.mono
        ]
    if settings.prefix == "none" and len({each.direction.target for each in bitexts}) > 1:
        raise RefusalError(worded("With several target languages, the recipe needs a prefix."))
    return [_lesson(each, settings) for each in bitexts]


def _lesson(bitext: Bitext, settings: DataSettings) -> Lesson:
    tags = [SYNTHETIC] * bitext.is_back_translated + prefix_of(settings.prefix, bitext.direction)
    spans = [each for pair in bitext.pairs for each in aligned(pair, settings.span)]
    return Lesson(tags, spans, bitext.repeats)


def _varied(bitext: Bitext, vary: Callable[[str], str], chance: Random, share: float) -> Bitext:
    chosen = (pair for pair in bitext.pairs if chance.random() < share)
    pairs = [(new, t) for s, t in chosen if (new := vary(s)) != s and new.strip()]
    return replace(bitext, pairs=pairs)


def _copies(lines: Iterable[str]) -> list[tuple[str, str]]:
    return [(line, line) for line in lines if line.strip()]
