"""Training speed beside eole and Joey NMT, on the same pieces of NLLB-Seed and at equal size.

python -m benchmarks.transformer.speed CORPORA --eole PYTHON --joey PYTHON

Each peer is installed for an interpreter of its own. A CPU is measured on one thread by its own
time, and a GPU by the clock.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import torch

from multitext.engines.neural.hardware import join_team
from multitext.engines.neural.vocabulary import SYNTHETIC, Vocabulary
from multitext.engines.transformer.settings import TransformerSettings
from tests.real.files import lines_of

LANGUAGES = ("eng_Latn", "nqo_Nkoo")
HAS_GPU = torch.cuda.is_available()
ALIKE = {"prefix": "none", "dropout": 0.1, "attention_dropout": 0.1, "activation_dropout": 0.1}
SMALL = {"encoder_layers": 3, "decoder_layers": 3, "width": 256, "feed_forward": 1024, "heads": 4}
SIZE = {"batch_tokens": 16_384} if HAS_GPU else SMALL | {"batch_tokens": 2048}


def write_data(corpora, folder, settings):
    """The peers get our pieces ready cut, and so do no tokenizing."""
    sides = [lines_of(corpora / "nllb-seed" / code) for code in LANGUAGES]
    texts = (text for pair in zip(*sides, strict=True) for text in pair)
    vocabulary = Vocabulary.learn(texts, [SYNTHETIC], settings.vocabulary)
    files = {"vocabulary": vocabulary.pieces[4:]}
    for code, lines in zip(LANGUAGES, sides, strict=True):
        cut = [" ".join(vocabulary.pieces[n] for n in ids) for ids in vocabulary.encode(lines)]
        files |= {f"text.{code}": lines, f"pieces.{code}": cut}
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def multitext(folder, settings):
    recipe = {"engine": "transformer", "settings": settings}
    (folder / "recipe.toml").write_bytes(msgspec.toml.encode(recipe))
    source, target = LANGUAGES
    files = f"text.{source} text.{target}"
    return (
        f"train --recipe recipe.toml --source {source} --target {target} --train {files} "
        f"--dev {files} --output {settings.precision}"
    )


def eole(folder, settings):
    source, target = LANGUAGES
    half = "fp16" if HAS_GPU else "bf16"
    config = {
        "data": {"seed": {"path_src": f"pieces.{source}", "path_tgt": f"pieces.{target}"}},
        "src_vocab": "vocabulary",
        "share_vocab": True,
        "vocab_size_multiple": 1,
        "seed": 1,
        "model": {
            "architecture": "transformer",
            "encoder": {"layers": settings.encoder_layers},
            "decoder": {"layers": settings.decoder_layers},
            "hidden_size": settings.width,
            "transformer_ff": settings.feed_forward,
            "heads": settings.heads,
            "share_embeddings": True,
            "share_decoder_embeddings": True,
            "embeddings": {
                "word_vec_size": settings.width,
                "position_encoding_type": "SinusoidalInterleaved",
            },
        },
        "training": {
            "model_path": "eole",
            "gpu_ranks": [0] if HAS_GPU else [],
            "num_workers": 2 if HAS_GPU else 0,
            "compute_dtype": half if settings.precision == "auto" else "fp32",
            "batch_type": "tokens",
            "batch_size": settings.batch_tokens,
            "bucket_size": 100_000 if HAS_GPU else 6193,
            "normalization": "tokens",
            "optim": "adam",
            "learning_rate": 0.0001,
            "max_grad_norm": settings.clip_norm,
            "label_smoothing": settings.label_smoothing,
            "dropout": [settings.dropout],
            "attention_dropout": [settings.attention_dropout],
            "param_init_method": "xavier_uniform",
        },
    }
    (folder / "eole.yaml").write_text(json.dumps(config))
    return "train -config eole.yaml"


def joey(folder, settings):
    def stack(layers):
        return {
            "type": "transformer",
            "num_layers": layers,
            "num_heads": settings.heads,
            "embeddings": {"embedding_dim": settings.width, "scale": True},
            "hidden_size": settings.width,
            "ff_size": settings.feed_forward,
            "dropout": settings.dropout,
            "layer_norm": "pre",
        }

    side = {"level": "word", "voc_file": "vocabulary", "max_length": settings.max_length}
    source, target = ({"lang": code} | side for code in LANGUAGES)
    config = {
        "name": "speed",
        "joeynmt_version": "2.3.0",
        "model_dir": "joey",
        "use_cuda": HAS_GPU,
        "fp16": HAS_GPU,
        "data": {"train": "pieces", "dev": "pieces", "dataset_type": "plain"}
        | {"src": source, "trg": target},
        "testing": {"eval_metrics": ["bleu"]},
        "training": {
            "optimizer": "adam",
            "learning_rate": 0.0001,
            "scheduling": "warmupinversesquareroot",
            "batch_type": "token",
            "batch_size": settings.batch_tokens,
            "normalization": "tokens",
            "clip_grad_norm": settings.clip_norm,
            "label_smoothing": settings.label_smoothing,
            "epochs": 1000,
            "overwrite": True,
        },
        "model": {
            "tied_embeddings": True,
            "tied_softmax": True,
            "encoder": stack(settings.encoder_layers),
            "decoder": stack(settings.decoder_layers),
        },
    }
    (folder / "joey.yaml").write_text(json.dumps(config))
    return "train joey.yaml --skip-test"


def measure(toolkit, python, folder, settings, seconds):
    script = Path(__file__).with_name("metered.py")
    line = [python, script, toolkit.__name__, str(seconds), *toolkit(folder, settings).split()]
    threads = {} if HAS_GPU else {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    # A file, because a toolkit's data loaders outlive it and would hold a pipe open.
    with (folder / "log").open("w+") as log:
        subprocess.run(line, cwd=folder, env=os.environ | threads, stdout=log, stderr=log)
        log.seek(0)
        lines = log.read().splitlines()
    if found := [each for each in lines if each.startswith('{"speed"')]:
        return json.loads(found[0])
    print(f"{toolkit.__name__} did not run:", *lines[-8:], sep="\n", file=sys.stderr)
    return None


def compare(options):
    """The rows of a table."""
    with join_team() as team:
        precisions = ["auto"] if HAS_GPU else ["auto", "fp32"] if team.has_bf16 else ["fp32"]
    runs = [(multitext, sys.executable, each) for each in precisions]
    runs += [(eole, options.eole, each) for each in precisions]
    runs += [(joey, options.joey, precisions[-1])]
    yield "| Toolkit | Precision | Weights | Tokens a step | Target tokens a second |"
    yield "|---" * 5 + "|"
    with TemporaryDirectory() as name:
        write_data(options.corpora, folder := Path(name), TransformerSettings())
        for toolkit, python, precision in runs:
            settings = TransformerSettings(**ALIKE, **SIZE, precision=precision)
            if python and (found := measure(toolkit, python, folder, settings, options.seconds)):
                figures = " | ".join(f"{found[n]:,.0f}" for n in ("weights", "batch", "speed"))
                bits = 16 if precision == "auto" else 32
                yield f"| {toolkit.__name__} | {bits} bits | {figures} |"


def add_options(parser):
    parser.add_argument("corpora", type=Path)
    for peer in ("--eole", "--joey"):
        parser.add_argument(peer, type=lambda path: Path(path).absolute(), metavar="PYTHON")
    parser.add_argument("--seconds", type=float, default=12, help="for each toolkit's speed")


if __name__ == "__main__":
    add_options(parser := argparse.ArgumentParser(description=__doc__))
    for row in compare(parser.parse_args()):
        print(row, flush=True)
