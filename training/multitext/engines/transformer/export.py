"""Write a trained network: its own weights, and the same for CTranslate2."""

from pathlib import Path
from typing import Any

import torch
from ctranslate2.specs import TransformerSpec
from torch import Tensor

from multitext.engines.neural.vocabulary import FILE, Vocabulary
from multitext.engines.neural.weights import WEIGHTS, weights_of
from multitext.engines.transformer.network import Network

SERVED = "ctranslate2"


def export(network: Network, vocabulary: Vocabulary, folder: Path) -> None:
    settings = network.cpu().settings
    (folder / FILE).write_bytes(vocabulary.model)
    (folder / WEIGHTS).write_bytes(weights_of(network))

    layers = (settings.encoder_layers, settings.decoder_layers)
    spec = TransformerSpec.from_config(layers, settings.heads, pre_norm=True)
    spec.encoder.embeddings[0].weight = _array(network.source)
    spec.decoder.embeddings.weight = _array(network.target)
    spec.decoder.projection.weight = _array(network.output)
    for side, stack, norm in (
        (spec.encoder, network.encoder, network.encoder_norm),
        (spec.decoder, network.decoder, network.decoder_norm),
    ):
        side.position_encodings.encodings = _array(network.positions)
        _norm(side.layer_norm, norm)
        for into, layer in zip(side.layer, stack, strict=True):
            _layer(into, layer)
    spec.config.layer_norm_epsilon = network.encoder_norm.eps
    spec.register_source_vocabulary(vocabulary.pieces)
    spec.register_target_vocabulary(vocabulary.pieces)
    spec.validate()
    spec.optimize(quantization=settings.serving)
    (folder / SERVED).mkdir()
    spec.save(str(folder / SERVED))


def _layer(spec: Any, layer: Any) -> None:
    _norm(spec.self_attention.layer_norm, layer.own.norm)
    _linear(spec.self_attention.linear[0], layer.own.query, layer.own.key_value)
    _linear(spec.self_attention.linear[1], layer.own.out)
    if cross := getattr(layer, "cross", None):
        _norm(spec.attention.layer_norm, cross.norm)
        parts = (cross.query, cross.key_value, cross.out)
        for into, part in zip(spec.attention.linear, parts, strict=True):
            _linear(into, part)
    _norm(spec.ffn.layer_norm, layer.feed_forward.norm)
    _linear(spec.ffn.linear_0, layer.feed_forward.up)
    _linear(spec.ffn.linear_1, layer.feed_forward.down)


def _linear(spec: Any, *parts: torch.nn.Linear) -> None:
    spec.weight = _array(torch.cat([each.weight for each in parts]))
    spec.bias = _array(torch.cat([each.bias for each in parts]))


def _norm(spec: Any, norm: torch.nn.LayerNorm) -> None:
    spec.gamma, spec.beta = _array(norm.weight), _array(norm.bias)


def _array(tensor: Tensor) -> Any:
    """A copy, because quantizing works in place."""
    return tensor.detach().numpy().copy()
