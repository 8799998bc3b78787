"""Decode with transformers' `generate`, on our weights: Pegasus has the same architecture.

`decoding` starts this with an interpreter that has transformers: generate.py JOB ANSWER
"""

import json
import sys
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from transformers import PegasusConfig, PegasusForConditionalGeneration

SENTENCES_AT_ONCE = 32
NAMES = {
    "own.norm": "self_attn_layer_norm",
    "cross.norm": "encoder_attn_layer_norm",
    "feed_forward.norm": "final_layer_norm",
    "feed_forward.up": "fc1",
    "feed_forward.down": "fc2",
    "own.": "self_attn.",
    "cross.": "encoder_attn.",
    ".query": ".q_proj",
    ".out": ".out_proj",
    "coder.": "coder.layers.",
    "coder_norm": "coder.layer_norm",
}


def model_of(settings, ours):
    source = ours.pop("source")
    target, output = ours.pop("target", source), ours.pop("output", source)
    config = PegasusConfig(
        vocab_size=len(source),
        d_model=settings["width"],
        activation_function="relu",
        scale_embedding=True,
        tie_word_embeddings=False,
        pad_token_id=0,
        decoder_start_token_id=1,
        eos_token_id=2,
        forced_eos_token_id=None,
        **{f"{side}_layers": settings[f"{side}_layers"] for side in ("encoder", "decoder")},
        **{f"{side}_ffn_dim": settings["feed_forward"] for side in ("encoder", "decoder")},
        **{f"{side}_attention_heads": settings["heads"] for side in ("encoder", "decoder")},
    )
    model = PegasusForConditionalGeneration(config).eval()
    theirs = {
        "model.encoder.embed_tokens.weight": source,
        "model.decoder.embed_tokens.weight": target,
        "lm_head.weight": output,
    }
    for name, tensor in ours.items():
        for old, new in NAMES.items():
            name = name.replace(old, new)
        parts = ("k_proj", "v_proj") if "key_value" in name else ("",)
        for part, values in zip(parts, tensor.chunk(len(parts)), strict=True):
            theirs[f"model.{name}".replace("key_value", part)] = values
    assert not model.load_state_dict(theirs, strict=False).unexpected_keys
    return model


def main(job, answer):
    job = json.loads(Path(job).read_text())
    settings, outputs = job["settings"], []
    model = model_of(settings, load_file(job["weights"]))
    start = time.process_time()
    for sources, limit in job["searches"]:
        found = {}
        order = sorted(range(len(sources)), key=lambda n: len(sources[n]))
        for at in range(0, len(order), SENTENCES_AT_ONCE):
            numbers = order[at : at + SENTENCES_AT_ONCE]
            rows = [torch.tensor(sources[n]) for n in numbers]
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
            written = model.generate(
                ids,
                attention_mask=ids > 0,
                num_beams=settings["beam"],
                length_penalty=settings["length_penalty"],
                early_stopping=True,
                min_new_tokens=1,
                max_new_tokens=limit,
            )
            found |= zip(numbers, written.tolist(), strict=True)
        outputs.append([[piece for piece in found[n] if piece > 2] for n in sorted(found)])
    Path(answer).write_text(json.dumps([time.process_time() - start, outputs]))


if __name__ == "__main__":
    main(*sys.argv[1:])
