from typing import Annotated, Literal

from msgspec import Meta

from multitext.engines.neural.settings import Layers, NetworkSettings, Share, Width


class TransformerSettings(NetworkSettings, frozen=True):
    encoder_layers: Layers = 6
    decoder_layers: Layers = 6
    width: Width = 512
    feed_forward: Annotated[int, Meta(ge=8, le=16_384)] = 2048
    heads: Annotated[int, Meta(ge=1, le=64)] = 8
    attention_dropout: Share = 0.0
    activation_dropout: Share = 0.0
    consistency: Annotated[float, Meta(ge=0, le=100)] = 0.0
    """The weight of the disagreement between two passes with different dropout (R-Drop)."""
    serving: Literal["int8", "float32"] = "int8"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.width % self.heads:
            raise ValueError("width must be a multiple of heads")

    @property
    def weights(self) -> int:
        attention, feed_forward = 4 * self.width, 2 * self.feed_forward
        encoder = self.encoder_layers * (attention + feed_forward)
        decoder = self.decoder_layers * (2 * attention + feed_forward)
        return self.width * (encoder + decoder + self.embeddings)
