"""The files that the examples in commands.txt are given, in the current folder."""

from pathlib import Path

import transformers

from benchmarks.population import NKO, sentences
from benchmarks.seeded_campaign import SOURCES, TARGET

SOURCE = SOURCES[0]
FEW = 200


def write(rows):
    """Each row is a source, its translation and a later one."""
    sources, targets, edited = zip(*rows, strict=True)
    few_sources, few_targets = sentences(FEW), sentences(FEW, NKO)
    for name, lines in {
        SOURCE: sources,
        TARGET: targets,
        f"edited/{TARGET}": edited,
        "edited/bam_Nkoo": edited,
        f"terms/{SOURCE}": map(_last_words, sources),
        f"terms/{TARGET}": map(_last_words, targets),
        f"words/{SOURCE}": few_sources,
        f"words/{TARGET}": few_targets,
        f"words/terms/{SOURCE}": map(_last_words, few_sources),
        f"words/terms/{TARGET}": map(_last_words, few_targets),
        f"test/{SOURCE}": sentences(FEW, seed=1),
        f"test/{TARGET}": sentences(FEW, NKO, seed=1),
        "titles.tsv": ["title", *(f"Article {n // 20}" for n in range(len(rows)))],
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    _write_masked_model(" ".join(few_sources).replace(".", "").split())


def _last_words(line):
    return " ".join(line.split()[-3:])


def _write_masked_model(words):
    """An untrained speck of a BERT, so that what is timed is the product's own part."""
    tokens = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *words])
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 4}
    config = transformers.BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)
    transformers.logging.disable_progress_bar()
    transformers.BertForMaskedLM(config).save_pretrained("bert")
    transformers.BertTokenizer({each: n for n, each in enumerate(tokens)}).save_pretrained("bert")
