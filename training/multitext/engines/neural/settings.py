from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta

from multitext.engines.interface import Settings

Count = Annotated[int, Meta(ge=1, le=10**9)]
Amount = Annotated[int, Meta(ge=0, le=10**9)]
Share = Annotated[float, Meta(ge=0, le=0.9)]
Prefix = Literal["none", "target", "both", "clause", "pair"]
Variant = Literal["no-case", "no-punctuation", "no-tones", "plain"]
Layers = Annotated[int, Meta(ge=1, le=48)]
Width = Annotated[int, Meta(ge=8, le=4096, multiple_of=2)]
OfAStage = Literal[
    "steps",
    "accumulation",
    "learning_rate",
    "warmup_steps",
    "cooldown_steps",
    "validate_every",
    "patience",
    "average",
    "dropout",
    "label_smoothing",
    "bpe_dropout",
]


class LoopSettings(Settings, frozen=True):
    steps: Count = 100_000
    batch_tokens: Annotated[int, Meta(ge=16, le=2**20)] = 4096
    """What one device takes at once. A pair counts as its longer side."""
    accumulation: Annotated[int, Meta(ge=1, le=1024)] = 1
    """Batches in a step. Several devices share them out, each taking at least one."""
    learning_rate: Annotated[float, Meta(gt=0, le=1000)] = 0.001
    """Reached after the warm-up. It then falls with the inverse square root of the step."""
    warmup_steps: Count = 4000
    cooldown_steps: Amount = 0
    """Over this many last steps, the rate also falls straight to nothing."""
    weight_decay: Share = 0.0001
    clip_norm: Annotated[float, Meta(gt=0, le=1e6)] = 1.0
    precision: Literal["auto", "fp32"] = "auto"
    """`auto` multiplies in bf16 where the hardware has it."""
    validate_every: Count = 1000
    """Steps from one score and checkpoint to the next."""
    validation_sentences: Count = 1000
    """For each direction."""
    criterion: Literal["bleu", "chrf++"] = "bleu"
    """What ranks the checkpoints, as a mean over the directions."""
    patience: Count = 20
    """Stop after this many scores without a better one."""
    average: Annotated[int, Meta(ge=1, le=20)] = 5
    """How many of the best checkpoints are averaged. The average is kept if it scores no worse."""


class DataSettings(LoopSettings, frozen=True):
    vocabulary: Annotated[int, Meta(ge=300, le=256_000)] = 8000
    """The most pieces. 256 of them are bytes, which spell whatever the others cannot."""
    pieces: Literal["bpe", "char"] = "bpe"
    span: Annotated[int, Meta(ge=0, le=100)] = 0
    """Learn and rewrite this many words at a time, for text that keeps its order. 0 is a line."""
    max_length: Annotated[int, Meta(ge=8, le=1024)] = 256
    """In pieces. A longer pair is left out, and a longer line is translated in parts."""
    prefix: Prefix = "target"
    """How the source names the direction: see `prefix_of`."""
    autoencode: bool = False
    """Also learn to copy the monolingual text."""
    bpe_dropout: Share = 0.0
    lexicon_repeats: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many times an entry of a word list counts as a training pair."""
    variants: Annotated[tuple[Variant, ...], Meta(max_length=4)] = ()
    """Also learn from sources that are typed in these ways."""
    variant_share: Annotated[float, Meta(gt=0, le=1)] = 0.1
    """Of the pairs, for each variant."""
    both_directions_steps: Amount = 0
    """For this many first steps, each pair is also learned backwards."""
    back_translations: Amount = 0
    """After those steps, the model makes tagged pairs of up to this many monolingual lines."""

    def __post_init__(self) -> None:
        if self.back_translations and not self.both_directions_steps:
            raise ValueError("back_translations needs both_directions_steps")
        if self.both_directions_steps >= self.steps:
            raise ValueError("both_directions_steps must be fewer than steps")
        if self.both_directions_steps and self.prefix == "none":
            raise ValueError("both_directions_steps needs a prefix")


class NetworkSettings(DataSettings, frozen=True):
    """Of any network that is ours from its first weight."""

    share_embeddings: bool = True
    """One matrix for the source, the target and the output."""
    dropout: Share = 0.1
    """Of the embeddings, and of what each block makes of them."""
    label_smoothing: Share = 0.1
    beam: Annotated[int, Meta(ge=1, le=1000)] = 5
    length_penalty: Annotated[float, Meta(ge=0, le=5)] = 1.0
    """A translation's log-probability is divided by its length to this power."""
    parent_both_ways: bool = False
    """A parent's pairs are also learned backwards."""
    parent: dict[OfAStage, int | float] = {}
    """The settings that differ while a parent's pairs are learned."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.parent:
            try:
                self.of_parent()
            except msgspec.ValidationError as error:
                raise ValueError(f"in the parent's settings, {error}") from error

    def of_parent(self) -> Self:
        plain = {"parent": {}, "both_directions_steps": 0, "back_translations": 0}
        return msgspec.convert(msgspec.to_builtins(self) | self.parent | plain, type(self))

    @property
    def embeddings(self) -> int:
        return self.vocabulary * (1 if self.share_embeddings else 3)
