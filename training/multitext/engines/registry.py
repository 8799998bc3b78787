"""The kinds of system. A new one is a package and a line here."""

from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from multitext.engines.interface import Engine, Settings
from multitext.errors import RefusalError
from multitext.languages.wording import worded

TORCH = ("torch", "sentencepiece", "safetensors")


@dataclass(frozen=True)
class Kind:
    engine_path: str
    settings_path: str
    is_neural: bool = False
    """It can learn several directions at once, and gains from a GPU."""
    transfers: bool = False
    """It can start from a parent: a model of its kind, or related pairs that it learns first."""
    edits: bool = False
    """It goes from a language to the same language."""
    is_paid: bool = False
    """Each translation is a request to an outside system, so the dev data is not scored."""
    packages: tuple[str, ...] = ()
    """What it imports beyond multitext's own needs."""
    extra: str = "training"
    """The extra that installs them."""

    @property
    def settings(self) -> type[Settings]:
        found: type[Settings] = resolve_name(f"{__package__}.{self.settings_path}")
        return found

    def require_installed(self) -> None:
        if missing := ", ".join(name for name in self.packages if not find_spec(name)):
            raise RefusalError(
                worded(
                    "This system needs {missing}. Install multitext's `{extra}` extra.",
                    missing=missing,
                    extra=self.extra,
                )
            )

    @property
    def engine(self) -> type[Engine[Any]]:
        self.require_installed()
        found: type[Engine[Any]] = resolve_name(f"{__package__}.{self.engine_path}")
        return found


_transformer = partial(
    Kind,
    settings_path="transformer.settings:TransformerSettings",
    is_neural=True,
    transfers=True,
    packages=(*TORCH, "ctranslate2"),
)
KINDS = {
    "dictionary": Kind("statistical.dictionary:WordByWord", "statistical.settings:WordSettings"),
    "phrase-based": Kind("statistical.engine:PhraseBased", "statistical.settings:PhraseSettings"),
    "transformer": _transformer("transformer.engine:Transformer"),
    "post-editor": _transformer("transformer.editor:PostEditor", edits=True),
    "gru": Kind(
        "recurrent.engine:Recurrent",
        "recurrent.settings:RecurrentSettings",
        is_neural=True,
        transfers=True,
        packages=TORCH,
    ),
    "pretrained": Kind(
        "pretrained.engine:Pretrained",
        "pretrained.settings:PretrainedSettings",
        is_neural=True,
        packages=(*TORCH, "transformers", "peft"),
    ),
    "llm": Kind(
        "llm.engine:Prompted",
        "llm.settings:PromptSettings",
        is_paid=True,
        packages=("openai", "anthropic"),
        extra="llm",
    ),
}
