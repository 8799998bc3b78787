"""Teach a new network from the material: its vocabulary, then each stage of the recipe."""

import random
import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import TypeVar

import msgspec
import torch

from multitext.engines.evaluation import quick_scores
from multitext.engines.interface import SAMPLES_SHOWN, Run
from multitext.engines.material import Direction, Material
from multitext.engines.neural.batches import Epochs, Lesson
from multitext.engines.neural.checkpoints import whole
from multitext.engines.neural.hardware import Team, join_team, refusing_without_memory
from multitext.engines.neural.lessons import lessons_of
from multitext.engines.neural.lines import Translator
from multitext.engines.neural.loop import Trainer
from multitext.engines.neural.search import Searchable, beam_search
from multitext.engines.neural.settings import NetworkSettings
from multitext.engines.neural.sharing import shared_vocabulary
from multitext.engines.neural.transfer import Start, parent_material, runs_of
from multitext.engines.neural.vocabulary import FILE, SYNTHETIC, Vocabulary, prefix_of
from multitext.engines.neural.weights import weights_of
from multitext.languages.wording import grouped, worded, worded_plural

N = TypeVar("N", bound=Searchable)
S = TypeVar("S", bound=NetworkSettings)
BACK_TRANSLATED_AT_ONCE = 4000
PARENT_WEIGHTS = "parent.safetensors"


def teach(
    build: Callable[[S, int], N], settings: S, material: Material, run: Run
) -> tuple[N, Vocabulary]:
    """`build` makes a network for some settings and a vocabulary's size."""
    related = parent_material(material, settings) if material.parent_train else None
    with join_team() as team, refusing_without_memory():
        make = partial(shared_vocabulary, settings, material, related, run.parent)
        vocabulary = Vocabulary(once(FILE, make, run, team))
        start = Start.of_model(run.parent) if run.parent else None

        def taught(settings: S, material: Material, run: Run, start: Start | None) -> N:
            torch.manual_seed(run.seed)
            network = build(settings, len(vocabulary.pieces))
            if start:
                start.load_into(network, vocabulary)
            translate = Translator(settings, vocabulary, partial(beam_search, network))
            _follow_recipe(Trainer(network, settings, run, team), translate, material)
            return network.eval()

        if related:
            first, run = runs_of(run, settings)
            tags = {tag for e in related.train for tag in prefix_of(settings.prefix, e.direction)}
            start = Start(run.checkpoints / PARENT_WEIGHTS, tags)
            if not start.weights.exists():
                first.checkpoints.mkdir(exist_ok=True)
                parent = taught(settings.of_parent(), related, first, None)
                once(PARENT_WEIGHTS, partial(weights_of, parent), run, team)
            shutil.rmtree(first.checkpoints, ignore_errors=True)
        return taught(settings, material, run, start), vocabulary


def _follow_recipe(trainer: Trainer, translate: Translator, material: Material) -> None:
    settings, run, team = translate.settings, trainer.run, trainer.team
    validate = partial(score, translate, material, settings.validation_sentences)
    trainer.report(
        worded(
            "{weights} weights, on {number} {device}, in {precision}.",
            weights=grouped(sum(p.numel() for p in trainer.network.parameters())),
            number=team.size,
            device=team.device.type.upper(),
            precision="bf16" if trainer.uses_bf16 else "fp32",
        )
    )

    def learn(lessons: Sequence[Lesson], until: int) -> None:
        epochs = Epochs(lessons, translate.vocabulary, settings)
        trainer.report(
            worded_plural(
                "{count} pair, and {too_long} left out as too long.",
                "{count} pairs, and {too_long} left out as too long.",
                epochs.pairs,
                too_long=grouped(epochs.too_long),
            )
        )
        trainer.learn(epochs, validate, until)

    if trainer.progress.step < settings.both_directions_steps:
        learn(lessons_of(material, settings, both_ways=True), settings.both_directions_steps)
    if not (trainer.progress.step and trainer.is_late):
        lessons = lessons_of(material, settings)
        if settings.back_translations:
            make = partial(_back_translate, translate, material, trainer)
            made = once("back-translations.json", make, run, team)
            lessons += msgspec.json.decode(made, type=list[Lesson])
        learn(lessons, settings.steps)
    trainer.keep_best(validate)
    team.wait()


def score(
    translate: Callable[[Sequence[str], Direction], list[str]], material: Material, sentences: int
) -> tuple[Mapping[str, float], Sequence[str]]:
    """The mean scores over the directions, and the first translations."""
    scores, outputs = [], []
    for direction in material.directions:
        sources, references = zip(*material.dev_pairs(direction)[:sentences], strict=True)
        outputs.append(translate(sources, direction))
        scores.append(quick_scores(outputs[-1], references))
    means = {name: fmean(each[name] for each in scores) for name in scores[0]}
    return means, outputs[0][:SAMPLES_SHOWN]


def once(name: str, make: Callable[[], bytes], run: Run, team: Team) -> bytes:
    """What the first process makes is kept for the others, and for a resumed run."""
    path = run.checkpoints / name
    if team.leads and not path.exists():
        with whole(path) as unfinished:
            unfinished.write_bytes(make())
        run.checkpointed()
    team.wait()
    return path.read_bytes()


def _back_translate(translate: Translator, material: Material, trainer: Trainer) -> bytes:
    settings, lessons = translate.settings, []
    trainer.network.eval()
    for direction in material.directions:
        texts = [each for each in material.mono if each.language == direction.target]
        lines = list(dict.fromkeys(line for each in texts for line in each.lines if line.strip()))
        random.Random(trainer.run.seed).shuffle(lines)  # noqa: S311
        del lines[settings.back_translations :]
        trainer.report(
            worded_plural(
                "Back-translating {count} line, for the direction from {source} to {target}.",
                "Back-translating {count} lines, for the direction from {source} to {target}.",
                len(lines),
                source=direction.source,
                target=direction.target,
            )
        )
        tags = [SYNTHETIC, *prefix_of(settings.prefix, direction)]
        for at in range(0, len(lines), BACK_TRANSLATED_AT_ONCE):
            if trainer.run.seconds_left > 0:
                targets = lines[at : at + BACK_TRANSLATED_AT_ONCE]
                with trainer.autocast():
                    pairs = zip(translate(targets, direction.backwards), targets, strict=True)
                lessons.append(Lesson(tags, [pair for pair in pairs if pair[0]]))
    return msgspec.json.encode(lessons)
