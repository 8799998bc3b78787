"""The kinds of system. A new one is a package and a line here."""

from dataclasses import dataclass
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from multitext.engines.interface import Engine, Settings
from multitext.errors import RefusalError

EXTRA = ("torch", "sentencepiece", "safetensors", "ctranslate2")


@dataclass(frozen=True)
class Kind:
    engine_path: str
    settings_path: str
    is_neural: bool = False
    """It can learn several directions at once, gains from a GPU, and needs the `training` extra."""

    @property
    def settings(self) -> type[Settings]:
        found: type[Settings] = resolve_name(f"{__package__}.{self.settings_path}")
        return found

    @property
    def is_installed(self) -> bool:
        return not self.is_neural or all(map(find_spec, EXTRA))

    @property
    def engine(self) -> type[Engine[Any]]:
        if not self.is_installed:
            raise RefusalError("This system needs PyTorch. Install multitext's `training` extra.")
        found: type[Engine[Any]] = resolve_name(f"{__package__}.{self.engine_path}")
        return found


KINDS = {
    "dictionary": Kind("statistical.dictionary:WordByWord", "statistical.settings:WordSettings"),
    "phrase-based": Kind("statistical.engine:PhraseBased", "statistical.settings:PhraseSettings"),
    "transformer": Kind(
        "transformer.engine:Transformer", "transformer.settings:TransformerSettings", is_neural=True
    ),
    "gru": Kind(
        "recurrent.engine:Recurrent", "recurrent.settings:RecurrentSettings", is_neural=True
    ),
    "pretrained": Kind(
        "pretrained.engine:Pretrained", "pretrained.settings:PretrainedSettings", is_neural=True
    ),
    "llm": Kind("llm.engine:Prompted", "llm.settings:PromptSettings"),
}
