"""Fine-tune, in the loop that every neural engine shares."""

import math
from functools import partial
from typing import Any

import msgspec
import torch

from multitext.engines.interface import Run
from multitext.engines.material import Material
from multitext.engines.neural.batches import batches_of
from multitext.engines.neural.course import score
from multitext.engines.neural.hardware import Team
from multitext.engines.neural.loop import Trainer
from multitext.engines.pretrained.adapting import Adaptation, taught
from multitext.engines.pretrained.lines import Lines
from multitext.engines.pretrained.network import Network
from multitext.engines.pretrained.settings import PretrainedSettings
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded, worded_plural


def tune(
    model: Any,
    adaptation: Adaptation,
    lines: Lines,
    settings: PretrainedSettings,
    material: Material,
    run: Run,
    team: Team,
) -> Any:
    """Gives the tuned model."""
    examples, too_long = [], 0
    for each in taught(material):
        fitting = filter(lines.fits, each.pairs)
        kept = [lines.example(pair, each.direction, each.is_back_translated) for pair in fitting]
        examples += kept * each.repeats
        too_long += len(each.pairs) - len(kept)
    if not examples:
        raise RefusalError(
            worded("Every pair is longer than {max_length} pieces.", max_length=settings.max_length)
        )
    epochs = partial(batches_of, examples, settings.batch_tokens)
    settings = _scheduled(settings, len(epochs(run.seed)), team)

    torch.manual_seed(run.seed)
    given = len(adaptation.routes[0].frame.start)
    network = Network(model, settings, adaptation.likenesses, given)
    trainer = Trainer(network, settings, run, team)
    trained = sum(each.numel() for each in network.parameters() if each.requires_grad)
    trainer.report(
        worded(
            "Training {trained} weights for up to {steps} steps, on {number} {device}, in "
            "{precision}.",
            trained=grouped(trained),
            steps=grouped(settings.steps),
            number=team.size,
            device=team.device.type.upper(),
            precision="bf16" if trainer.uses_bf16 else "fp32",
        )
    )
    trainer.report(
        worded_plural(
            "{count} pair, and {too_long} left out as too long.",
            "{count} pairs, and {too_long} left out as too long.",
            len(examples),
            too_long=grouped(too_long),
        )
    )
    translate = partial(lines.translate, network.search)
    validate = partial(score, translate, material, settings.validation_sentences)
    if not (trainer.progress.step and trainer.is_late):
        trainer.learn(epochs, validate, settings.steps)
    trainer.keep_best(validate)
    team.wait()
    return network.merged()


def _scheduled(settings: PretrainedSettings, batches: int, team: Team) -> PretrainedSettings:
    """On a small corpus, the warm-up and the cool-down shrink with the run."""
    at_once = math.ceil(settings.accumulation / team.size) * team.size
    steps = min(settings.steps, math.ceil(settings.epochs * batches / at_once))
    return msgspec.structs.replace(
        settings,
        steps=steps,
        warmup_steps=min(settings.warmup_steps, math.ceil(steps / 4)),
        cooldown_steps=min(settings.cooldown_steps, steps // 2),
    )
