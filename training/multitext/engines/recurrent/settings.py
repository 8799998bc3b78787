from multitext.engines.neural.settings import Layers, NetworkSettings, Width


class RecurrentSettings(NetworkSettings, frozen=True):
    width: Width = 256
    encoder_layers: Layers = 1
    bidirectional: bool = True
    """Half of the encoder's width reads the source backwards."""

    @property
    def weights(self) -> int:
        layer = (9 if self.bidirectional else 12) * self.width // 2
        return self.width * (self.encoder_layers * layer + 16 * self.width + self.embeddings)
