"""Load a model from the Hugging Face hub or a folder, without running any code that it brings."""

import warnings
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, NamedTuple

import torch
import transformers
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HFValidationError
from safetensors import SafetensorError

from multitext.errors import RefusalError
from multitext.languages.wording import worded

SMALL_FILES = ["*.json", "*.model", "*.spm", "*.txt"]
WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
"""The second are fetched only for want of the first, and read as bare tensors."""
SAFELY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


class Loaded(NamedTuple):
    network: Any
    tokenizer: Any
    source: str
    """A name that loads these same files again: `OWNER/MODEL@COMMIT`, or the folder."""


def load_pretrained(name: str, auto_class: Any) -> Loaded:
    """`name` is `OWNER/MODEL`, `OWNER/MODEL@REVISION`, or a folder that starts with `/` or `.`.

    `auto_class` is one such as `transformers.AutoModelForMaskedLM`.
    """
    folder, source = locate(name)
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        network = auto_class.from_pretrained(
            folder, weights_only=True, dtype=torch.float32, **SAFELY
        )
        return Loaded(network, load_tokenizer(folder), source)
    except UnpicklingError as error:
        raise RefusalError(
            worded("The weights of {name} hold more than tensors.", name=name)
        ) from error
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise RefusalError(
            worded("{name} cannot be loaded: {cause}", name=name, cause=_cause(error))
        ) from error


def load_tokenizer(folder: Path) -> Any:
    with warnings.catch_warnings():
        # Marian's tokenizer asks for it, and does not use it to tokenize.
        warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
        return transformers.AutoTokenizer.from_pretrained(folder, **SAFELY)


def locate(name: str) -> tuple[Path, str]:
    """The folder that has the model's files, and the name that gives the same again."""
    # The spelling alone decides, so no folder can stand in for a hub model of its name.
    if name.startswith(".") or Path(name).is_absolute():
        if not Path(name, "config.json").is_file():
            raise RefusalError(
                worded("{name} is not a model's folder: it has no config.json.", name=name)
            )
        return Path(name), name
    repository, _, revision = name.partition("@")
    for weights in WEIGHTS:
        folder = _download(repository, revision or "main", weights)
        revision = folder.name
        if any(folder.glob(weights)):
            return folder, f"{repository}@{revision}"
    raise RefusalError(worded("{name} has no weights for PyTorch.", name=name))


def _download(repository: str, revision: str, weights: str) -> Path:
    try:
        wanted = [*SMALL_FILES, weights]
        return Path(
            snapshot_download(
                repository, revision=revision, allow_patterns=wanted, ignore_patterns="*/*"
            )
        )
    except (OSError, HFValidationError) as error:
        raise RefusalError(
            worded(
                "{repository} could not be had from the Hugging Face hub. If it is a folder, "
                "start its name with `./`. The cause: {cause}",
                repository=repository,
                cause=_cause(error),
            )
        ) from error


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
