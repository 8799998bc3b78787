"""Work out what a model lacks for the material, before any weight changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from multitext.engines.material import Bitext, Direction, Material
from multitext.engines.pretrained.coverage import Coverage, losses_of
from multitext.engines.pretrained.frames import CODES, PROMPTED, Frame, Framer
from multitext.engines.pretrained.hub import Loaded
from multitext.engines.pretrained.pieces import Pieces, learn_pieces, words_of
from multitext.engines.pretrained.settings import PretrainedSettings
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded, worded_plural

FILE = "pretrained.json"
ROOM_FOR_CODES = 4
PAIRS_MEASURED = 2000

Words = dict[str, tuple[Counter[str], Counter[str]]]
"""For each language, its words as a source and as a target."""


class Route(msgspec.Struct, frozen=True):
    direction: Direction
    frame: Frame
    stretch: float
    """A target's pieces for each of its source's, and at least 1."""


class Adaptation(msgspec.Struct, frozen=True):
    source: str
    """The model, with its commit if it came from the hub."""
    coverage: list[Coverage]
    new_pieces: list[str]
    new_codes: list[str]
    synthetic: list[int]
    """The tag that goes before a back-translated source, if there is any. Its row is the last."""
    rows: int
    """Of the model's own table. The new pieces follow them, and then the new codes."""
    likenesses: list[list[int]]
    """For each new row, the model's rows that it starts from."""
    routes: list[Route]
    encoding: str
    """Of the text that the model's tokenizer cannot spell."""

    def messages(self) -> Iterator[str]:
        yield worded("The model is {source}.", source=self.source)
        yield from map(str, self.coverage)
        if self.new_pieces:
            characters = sum(len(each) == 1 for each in self.new_pieces)
            yield worded_plural(
                "Added {count} piece. Single characters: {characters}.",
                "Added {count} pieces. Single characters: {characters}.",
                len(self.new_pieces),
                characters=grouped(characters),
            )
        if self.new_codes:
            yield worded("Added a language code for {names}.", names=", ".join(self.new_codes))


def taught(material: Material) -> list[Bitext]:
    return [each for each in (*material.train, *material.dictionaries) if each.pairs]


def adapt(loaded: Loaded, settings: PretrainedSettings, material: Material) -> Adaptation:
    config, tokenizer = loaded.network.config, loaded.tokenizer
    _check(config, settings)
    lessons = taught(material) if settings.learns else []
    words = {"train": _words(lessons), "dev": _words(material.dev)}
    pieces = own = Pieces(tokenizer, config.vocab_size)
    encoding = ""
    if settings.learns:
        encoding = learn_pieces(_gaps(words["train"], own), settings.new_pieces)
        pieces = Pieces(tokenizer, config.vocab_size, encoding)
    bitexts = [each for each in (*lessons, *material.dev) if each.pairs]
    framer = Framer(config, tokenizer, pieces, settings.languages)
    frames = framer.frames(dict.fromkeys([*(e.direction for e in bitexts), *material.directions]))
    if framer.added and not settings.learns:
        raise RefusalError(
            worded(
                "{model} has no code for {language}. Fine-tune it, or name one of its codes in "
                "the recipe's `languages`.",
                model=settings.model,
                language=framer.added[0],
            )
        )
    likenesses = [*map(own.likeness, pieces.new.values()), *map(framer.likeness, framer.added)]
    is_tagged = any(each.is_back_translated for each in lessons)
    return Adaptation(
        source=loaded.source,
        coverage=[
            Coverage(use, code, losses_of(e, own), losses_of(e, pieces) if encoding else None)
            for use, languages in words.items()
            for code, e in languages.items()
        ],
        new_pieces=list(pieces.new.values()),
        new_codes=framer.added,
        synthetic=[config.vocab_size + len(likenesses)] * is_tagged,
        rows=config.vocab_size,
        likenesses=[*likenesses, []] if is_tagged else likenesses,
        routes=[Route(way, frame, _stretch(bitexts, way, pieces)) for way, frame in frames.items()],
        encoding=encoding,
    )


def _check(config: Any, settings: PretrainedSettings) -> None:
    if config.model_type not in (*CODES, *PROMPTED):
        raise RefusalError(
            worded(
                "{model} is a {model_type} model. Choose an NLLB, T5, mT5, mBART or Marian one.",
                model=settings.model,
                model_type=config.model_type,
            )
        )
    if not getattr(config, "share_encoder_decoder_embeddings", True):
        raise RefusalError(
            worded("{model} has two vocabularies. Choose a model with one.", model=settings.model)
        )
    positions = getattr(config, "max_position_embeddings", None)
    if positions and settings.max_length > (most := positions - ROOM_FOR_CODES):
        raise RefusalError(
            worded(
                "For {model}, the recipe's max_length is at most {most}.",
                model=settings.model,
                most=grouped(most),
            )
        )


def _words(bitexts: Sequence[Bitext]) -> Words:
    found: Words = defaultdict(lambda: (Counter(), Counter()))
    for each in bitexts:
        for pair in each.pairs:
            for side, (language, line) in enumerate(zip(each.direction, pair, strict=True)):
                found[language][side].update(words_of(line))
    return found


def _gaps(words: Words, pieces: Pieces) -> Counter[str]:
    gaps: Counter[str] = Counter()
    for sides in words.values():
        for native, counted in zip(pieces.sides, sides, strict=True):
            for word, count in counted.items():
                for part in native.split(word):
                    if isinstance(part, str):
                        gaps[part] += count
    return gaps


def _stretch(bitexts: Sequence[Bitext], direction: Direction, pieces: Pieces) -> float:
    pairs = [p for e in bitexts if e.direction == direction for p in e.pairs[:PAIRS_MEASURED]]
    read = sum(len(pieces.source(source)) for source, _ in pairs)
    return max(1.0, sum(len(pieces.target(target)) for _, target in pairs) / max(1, read))
