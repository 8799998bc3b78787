from typing import Annotated, Literal

from msgspec import Meta

from multitext.engines.neural.settings import DataSettings, Share

Layers = Annotated[int, Meta(ge=1, le=48)]


class TransformerSettings(DataSettings, frozen=True):
    encoder_layers: Layers = 6
    decoder_layers: Layers = 6
    width: Annotated[int, Meta(ge=8, le=4096, multiple_of=2)] = 512
    feed_forward: Annotated[int, Meta(ge=8, le=16_384)] = 2048
    heads: Annotated[int, Meta(ge=1, le=64)] = 8
    share_embeddings: bool = True
    """One matrix for the source, the target and the output."""
    dropout: Share = 0.1
    """Of the embeddings, and of what each block adds to them."""
    attention_dropout: Share = 0.0
    activation_dropout: Share = 0.0
    label_smoothing: Share = 0.1
    consistency: Annotated[float, Meta(ge=0, le=100)] = 0.0
    """The weight of the disagreement between two passes with different dropout (R-Drop)."""
    beam: Annotated[int, Meta(ge=1, le=1000)] = 5
    length_penalty: Annotated[float, Meta(ge=0, le=5)] = 1.0
    """A translation's log-probability is divided by its length to this power."""
    serving: Literal["int8", "float32"] = "int8"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")
