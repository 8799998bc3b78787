"""Run one toolkit's own training command for some seconds, and print its speed as JSON.

`speed` starts this with each toolkit's interpreter: metered.py TOOLKIT SECONDS ARGUMENT...
"""

import json
import os
import runpy
import sys
import time

import torch

HAS_GPU = torch.cuda.is_available()
WARM_UP_STEPS = 20 if HAS_GPU else 3
clock = time.perf_counter if HAS_GPU else time.process_time


def now():
    """Once the work so far is done."""
    if HAS_GPU:
        torch.cuda.synchronize()
    return clock()


def meter(owner, method, tokens_of, seconds):
    """Count the target tokens, without padding, that pass a method which is called once a step."""
    original, counts, start = getattr(owner, method), [], None

    def counted(self, batch, *others, **named):
        nonlocal start
        measured = counts[WARM_UP_STEPS:]
        if len(counts) == WARM_UP_STEPS:
            start = now()
        elif measured and clock() - start > seconds:
            spent = now() - start
            found = {"speed": sum(measured) / spent, "batch": sum(measured) / len(measured)}
            weights = (getattr(self, "model", None) or self.network).parameters()
            print(json.dumps(found | {"weights": sum(p.numel() for p in weights)}), flush=True)
            os._exit(0)
        counts.append(int(tokens_of(batch)))
        return original(self, batch, *others, **named)

    setattr(owner, method, counted)


def multitext(seconds):
    from multitext.engines.neural.loop import Trainer

    meter(Trainer, "step", lambda step: sum(len(e.target) for b in step for e in b), seconds)
    return "multitext.engines"


def eole(seconds):
    from eole.trainer import Trainer

    # Its lengths include the start token.
    meter(Trainer, "_train_step", lambda step: sum((b["tgtlen"] - 1).sum() for b in step), seconds)
    return "eole.bin.main"


def joey(seconds):
    from joeynmt.training import TrainManager

    meter(TrainManager, "_train_step", lambda batch: batch.ntokens, seconds)
    return "joeynmt"


if __name__ == "__main__":
    toolkit, seconds = sys.argv.pop(1), float(sys.argv.pop(1))
    module = {"multitext": multitext, "eole": eole, "joey": joey}[toolkit](seconds)
    runpy.run_module(module, run_name="__main__")
