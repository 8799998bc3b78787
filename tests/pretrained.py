"""Tiny untrained models of each family, with tokenizers that know the Latin script only."""

import io
import json
import random
import warnings
from functools import cache

import msgspec
import sentencepiece
import torch
import transformers
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from multitext.engines.material import Bitext, Direction, Material
from multitext.engines.recipes import recipe_named

DIRECTION = Direction("eng_Latn", "nqo_Nkoo")
WORDS = {
    "one": "ߞߋ߬ߟߋ߲߬",
    "two": "ߝߌ߬ߟߊ",
    "three": "ߛߓߊ߬",
    "four": "ߣߊ߯ߣߌ߲",
    "five": "ߟߏ߯ߟߎ",
    "six": "ߥߐ߯ߙߐ",
    "ten": "ߕߊ߲߫",
}
BART = {"d_model": 64, "dropout": 0.0, "init_std": 0.12, "scale_embedding": True} | {
    f"{side}_{name}": value
    for side in ("encoder", "decoder")
    for name, value in {"layers": 1, "attention_heads": 4, "ffn_dim": 128, "layerdrop": 0}.items()
}
T5 = {"d_model": 64, "d_kv": 16, "num_heads": 4, "d_ff": 128, "num_layers": 1, "dropout_rate": 0.0}


def bitext(count, seed):
    """Words keep one order, because an untrained T5 is slow to learn where a word stands."""
    chance = random.Random(seed)
    lines = (sorted(chance.sample(list(WORDS), chance.randint(2, 4))) for _ in range(count))
    return Bitext("numbers", DIRECTION, [(" ".join(e), " ".join(map(WORDS.get, e))) for e in lines])


HELD_OUT = bitext(20, seed=2)


def material():
    pairs = [pair for pair in bitext(400, seed=0).pairs if pair not in HELD_OUT.pairs]
    return Material([Bitext("numbers", DIRECTION, pairs)], [bitext(5, seed=1)])


def tiny_model(family, folder):
    """Write an nllb, mt5, mbart, mbart-25 or marian into a new folder, and give its name."""
    folder.mkdir()
    torch.manual_seed(0)
    tokenizer = _tokenizer(family, folder)
    ends = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": tokenizer.eos_token_id}
    shared = {"vocab_size": len(tokenizer), **ends}
    if family == "mt5":
        config = transformers.MT5Config(**T5, **shared)
    elif family == "marian":
        start = tokenizer.pad_token_id
        config = transformers.MarianConfig(**BART, **shared, decoder_start_token_id=start)
    else:
        kind = transformers.M2M100Config if family == "nllb" else transformers.MBartConfig
        config = kind(**BART, **shared)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    if family == "mt5":  # the published ones have an output table of their own
        model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.lm_head.weight) / 4)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def tiny(model, **settings):
    """A recipe with which one of them learns `material`."""
    recipe = recipe_named("fine-tune")
    quick = {"steps": 150, "epochs": 100.0, "batch_tokens": 120, "accumulation": 1}
    quick |= {"learning_rate": 0.003, "warmup_steps": 20, "precision": "fp32", "max_length": 64}
    quick |= {"cooldown_steps": 50, "validation_sentences": 5, "model": model}
    return msgspec.structs.replace(recipe, settings=recipe.settings | quick | settings)


@cache
def _sentencepiece(kind):
    """With the NFKC normalizer that the published ones have."""
    model, letters = io.BytesIO(), " ".join(map(chr, range(33, 127)))
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*bitext(300, seed=0).sources, letters, "é ⵡ \u0301"]),
        model_writer=model,
        model_type=kind,
        vocab_size=400,
        hard_vocab_limit=False,
        character_coverage=1,
        minloglevel=2,
        num_threads=1,
    )
    return model.getvalue()


def _tokenizer(family, folder):
    model = _sentencepiece("bpe" if family == "nllb" else "unigram")
    proto = ModelProto.FromString(model)
    pieces = [(each.piece, each.score) for each in proto.pieces[3:]]
    normalizer = {"_spm_precompiled_charsmap": proto.normalizer_spec.precompiled_charsmap}
    if family == "mt5":
        vocabulary = [("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *pieces]
        return transformers.T5Tokenizer(vocabulary, extra_ids=0, **normalizer)
    if family == "marian":
        names = ["</s>", "<unk>", *(piece for piece, _ in pieces), "<pad>"]
        (table := folder / "vocab.json").write_text(json.dumps({e: n for n, e in enumerate(names)}))
        (spm := folder / "source.spm").write_bytes(model)
        with warnings.catch_warnings(action="ignore"):  # it recommends a package
            return transformers.MarianTokenizer(str(spm), str(spm), str(table))
    (folder / "sentencepiece.bpe.model").write_bytes(model)
    kinds = {"nllb": "NllbTokenizer", "mbart": "MBart50Tokenizer", "mbart-25": "MBartTokenizer"}
    codes = (
        {"extra_special_tokens": ["eng_Latn", "fra_Latn", "tzm_Tfng"]} if family == "nllb" else {}
    )
    return getattr(transformers, kinds[family]).from_pretrained(folder, **codes)
