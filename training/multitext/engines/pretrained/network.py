"""A pretrained model in the form that the training loop takes."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import GenerationConfig

from multitext.engines.neural.batches import Batch
from multitext.engines.neural.dropout import Dropout
from multitext.engines.pretrained.rows import NewRows
from multitext.engines.pretrained.settings import PretrainedSettings

IGNORED = -100
LINES_AT_ONCE = {"cpu": 32, "cuda": 128}


class Network(nn.Module):
    """An example's target starts with the `given` pieces of its frame, which are not learned."""

    def __init__(
        self, model: Any, settings: PretrainedSettings, likenesses: Sequence[list[int]], given: int
    ) -> None:
        super().__init__()
        self._settings, self._given, config = settings, given, model.config
        config.tie_word_embeddings = model.lm_head.weight is model.get_input_embeddings().weight
        # The publisher's may force a language, or forbid repeats.
        model.generation_config = GenerationConfig(  # type: ignore[no-untyped-call]
            eos_token_id=config.eos_token_id, pad_token_id=config.pad_token_id
        )
        for name, module in list(model.named_modules()):
            if isinstance(module, nn.Dropout):
                model.set_submodule(name, Dropout(module.p))
        self.rows = NewRows(model, likenesses, settings.learning_rate) if likenesses else None
        self.model = _with_adapters(model, settings) if settings.lora_rank else model

    def forward(self, batch: Batch) -> Tensor:
        sources, targets = zip(*batch, strict=True)
        read = self._padded([each[:-1] for each in targets], self.model.config.pad_token_id)
        wanted = self._padded([each[1:] for each in targets], IGNORED)
        wanted[:, : self._given - 1] = IGNORED
        logits = self.model(**self._inputs(sources), decoder_input_ids=read, use_cache=False).logits
        return nn.functional.cross_entropy(
            logits.flatten(0, 1),
            wanted.flatten(),
            ignore_index=IGNORED,
            reduction="sum",
            label_smoothing=self._settings.label_smoothing,
        )

    def search(
        self, sources: list[list[int]], start: list[int], limits: list[int]
    ) -> list[list[int]]:
        """Greedy, for the scores during training."""
        found, size = [], LINES_AT_ONCE[self.model.device.type]
        for at in range(0, len(sources), size):
            some, most = sources[at : at + size], limits[at : at + size]
            written = self.model.generate(
                **self._inputs(some),
                decoder_input_ids=torch.tensor([start] * len(some), device=self.model.device),
                decoder_start_token_id=start[0],
                max_new_tokens=max(most),
            )
            rows = written[:, len(start) :].tolist()
            found += [row[:limit] for row, limit in zip(rows, most, strict=True)]
        return found

    def merged(self) -> Any:
        """A plain model on the CPU, with all that was learned. The network is used up."""
        if self.rows:
            self.rows.merge()
        return (self.model.merge_and_unload() if self._settings.lora_rank else self.model).cpu()

    def _inputs(self, sources: Sequence[list[int]]) -> dict[str, Tensor]:
        pad = self.model.config.pad_token_id
        numbers = self._padded(sources, pad)
        return {"input_ids": numbers, "attention_mask": numbers != pad}

    def _padded(self, rows: Sequence[list[int]], pad: int) -> Tensor:
        width = max(map(len, rows))
        return torch.tensor([e + [pad] * (width - len(e)) for e in rows], device=self.model.device)


def _with_adapters(model: Any, settings: PretrainedSettings) -> Any:
    from peft import LoraConfig, get_peft_model

    rank, dropout = settings.lora_rank, settings.lora_dropout
    lora = LoraConfig(
        r=rank, lora_alpha=2 * rank, lora_dropout=dropout, target_modules="all-linear"
    )
    return get_peft_model(model, lora)
