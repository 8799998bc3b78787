from typing import Annotated, Literal

from msgspec import Meta

from multitext.engines.neural.settings import Amount, Count, LoopSettings, Share

Name = Annotated[str, Meta(min_length=1, max_length=300)]


class PretrainedSettings(LoopSettings, frozen=True):
    model: Name = "facebook/nllb-200-distilled-600M"
    """`OWNER/MODEL`, `OWNER/MODEL@REVISION`, or a folder that starts with `/` or `.`."""
    languages: dict[Name, Name] = {}
    """What the model calls a language, where our code does not find it."""
    steps: Amount = 100_000
    """With none, the model stays as it is."""
    epochs: Annotated[float, Meta(gt=0, le=10_000)] = 5.0
    """Training ends after these passes or after `steps`, whichever come first."""
    batch_tokens: Annotated[int, Meta(ge=16, le=2**20)] = 1024
    learning_rate: Annotated[float, Meta(gt=0, le=1000)] = 0.0001
    warmup_steps: Count = 100
    validate_every: Count = 250
    validation_sentences: Count = 250
    criterion: Literal["bleu", "chrf++"] = "chrf++"
    patience: Count = 5
    average: Annotated[int, Meta(ge=1, le=20)] = 1
    label_smoothing: Share = 0.1
    lora_rank: Annotated[int, Meta(ge=0, le=256)] = 0
    """Above 0, only adapters of this rank and the added pieces are trained."""
    lora_dropout: Share = 0.05
    new_pieces: Annotated[int, Meta(ge=0, le=32_000)] = 1000
    """Missing characters are always added. Their common sequences fill up to this number."""
    max_length: Annotated[int, Meta(ge=8, le=1000)] = 256
    """In pieces. A longer pair is left out, and a longer line is translated in parts."""
    beam: Annotated[int, Meta(ge=1, le=1000)] = 4
    length_penalty: Annotated[float, Meta(ge=0, le=5)] = 1.0
    serving: Literal["int8", "float32"] = "int8"

    @property
    def learns(self) -> bool:
        return self.steps > 0
