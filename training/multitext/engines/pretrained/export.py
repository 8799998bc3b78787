"""Write a model for CTranslate2, whose tokens are then the pieces' numbers."""

from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import transformers as loaders

# Marian's own loader drops the last row as the padding, but added rows come after that.
LOADERS = {
    "t5": loaders.T5Loader,
    "mt5": loaders.MT5Loader,
    "m2m_100": loaders.M2M100Loader,
    "mbart": loaders.MBartLoader,
    "marian": loaders.BartLoader,
}


@torch.no_grad()
def export(model: Any, tokenizer: Any, quantization: str, folder: Path) -> None:
    """The model is used up: quantizing works in place."""
    config = model.config
    config.normalize_before = config.model_type != "marian"
    config.normalize_embedding = config.model_type == "mbart"
    spec = LOADERS[config.model_type]().get_model_spec(model)
    tokens = [str(number) for number in range(config.vocab_size)]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.eos_token = str(tokenizer.eos_token_id)
    spec.config.unk_token = str(tokenizer.unk_token_id)
    spec.config.decoder_start_token = None  # each target brings its own
    spec.config.layer_norm_epsilon = getattr(config, "layer_norm_epsilon", 1e-5)
    spec.validate()
    spec.optimize(quantization=quantization)
    folder.mkdir()
    spec.save(str(folder))
