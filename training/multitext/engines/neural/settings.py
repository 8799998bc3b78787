from typing import Annotated, Literal

from msgspec import Meta

from multitext.engines.interface import Settings

Count = Annotated[int, Meta(ge=1, le=10**9)]
Amount = Annotated[int, Meta(ge=0, le=10**9)]
Share = Annotated[float, Meta(ge=0, le=0.9)]
Prefix = Literal["none", "target", "both", "clause", "pair"]
Variant = Literal["no-case", "no-punctuation", "no-tones", "plain"]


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
    patience: Count = 20
    """Stop after this many scores without a better mean BLEU."""
    average: Annotated[int, Meta(ge=1, le=20)] = 5
    """How many of the best checkpoints are averaged. The average is kept if it scores no worse."""


class DataSettings(LoopSettings, frozen=True):
    vocabulary: Annotated[int, Meta(ge=300, le=256_000)] = 8000
    """The most pieces. 256 of them are bytes, which spell whatever the others cannot."""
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
