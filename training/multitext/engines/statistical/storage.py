"""A phrase-based model as JSON and NumPy arrays."""

from pathlib import Path

import msgspec
import numpy as np

from multitext.engines.statistical.features import FEATURE
from multitext.engines.statistical.model import PhraseModel
from multitext.engines.statistical.ngrams import LanguageModels
from multitext.engines.statistical.settings import PhraseSettings
from multitext.engines.statistical.table import PhraseTable

TABLES = ("phrases", "stems")


class Texts(msgspec.Struct):
    settings: PhraseSettings
    weights: dict[str, float]
    words: list[str]
    sources: dict[str, list[str]]


def save_model(model: PhraseModel, folder: Path) -> None:
    folder.mkdir()
    tables = {name: getattr(model, name) for name in TABLES}
    weights = dict(zip(FEATURE, model.weights.tolist(), strict=True))
    sources = {name: table.sources for name, table in tables.items()}
    texts = Texts(model.settings, weights, model.words, sources)
    (folder / "texts.json").write_bytes(msgspec.json.encode(texts))
    for name, part in (tables | {"language": model.language}).items():
        fields = {field: getattr(part, field) for field in part.__dataclass_fields__}
        fields.pop("sources", None)
        np.savez(folder / f"{name}.npz", allow_pickle=False, **fields)


def load_model(folder: Path) -> PhraseModel:
    texts = msgspec.json.decode((folder / "texts.json").read_bytes(), type=Texts)
    phrases, stems = (PhraseTable(texts.sources[n], **np.load(folder / f"{n}.npz")) for n in TABLES)
    language = LanguageModels(**np.load(folder / "language.npz"))
    weights = np.array([texts.weights[name] for name in FEATURE], np.float32)
    return PhraseModel(texts.settings, texts.words, phrases, stems, language, weights)
