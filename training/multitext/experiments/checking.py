"""Refuse a plan that cannot work, or that asks too much of the site, before any work starts."""

from collections import Counter
from collections.abc import Sequence

from multitext.engines.interface import Settings
from multitext.engines.recipes import Recipe
from multitext.engines.transformer.settings import TransformerSettings
from multitext.errors import RefusalError
from multitext.experiments.corpora import Corpus, corpora, corpus_in
from multitext.experiments.plans import (
    MAX_CORPORA,
    MAX_DIRECTIONS,
    MAX_MINUTES,
    MAX_REPEATS,
    Choice,
    Plan,
    Use,
)

MAX_BEAMS = 5
MAX_SEGMENTS = 5_000_000
"""In all the chosen corpora, each counted as often as it is repeated."""
MOST_ON_THE_CPU = {"weights": 100_000_000, "batch_tokens": 16_384, "beam": 200}
MOST_ON_A_GPU = {"weights": 1_000_000_000, "batch_tokens": 131_072, "beam": 200}


def check_plan(plan: Plan, *, gpu: bool) -> None:
    _check_limits(plan)
    recipe = plan.recipe
    if not recipe.kind.is_neural and len(plan.directions) > 1:
        raise RefusalError(f"A {recipe.engine} model has one direction. Train one for each.")
    check_recipe(recipe, gpu=gpu)
    offered = corpora()
    chosen = [(each, corpus_in(offered, each.corpus)) for each in plan.corpora]
    if sum(corpus.size * each.repeats for each, corpus in chosen) > MAX_SEGMENTS:
        raise RefusalError(f"An experiment reads at most {MAX_SEGMENTS:,} segments.")
    for each, corpus in chosen:
        _check_choice(plan, each, corpus)
    for use in (Use.TRAIN, Use.DEV, Use.TEST):
        given = [set(corpus.languages) for each, corpus in chosen if each.use == use]
        for direction in plan.directions if given or use == Use.TRAIN else []:
            if not any(languages.issuperset(direction) for languages in given):
                raise RefusalError(f"Choose {use} data that goes from {direction}.")


def check_recipe(recipe: Recipe, *, gpu: bool) -> None:
    """A site is shared, so it allows less than the engines do."""
    if gpu and not recipe.kind.is_neural:
        raise RefusalError(f"A {recipe.engine} model gains nothing from a GPU. Use the CPU.")
    asked = {**recipe.settings, "weights": _weights(recipe.engine_settings())}
    for name, most in (MOST_ON_A_GPU if gpu else MOST_ON_THE_CPU).items():
        if asked.get(name, 0) > most:
            raise RefusalError(
                f"The recipe's {name} would be {asked[name]:,}. On {'a GPU' if gpu else 'the CPU'}"
                f", this site allows {most:,}."
            )


def check_beams(beams: Sequence[int], recipes: Sequence[Recipe]) -> None:
    widest = MOST_ON_THE_CPU["beam"]
    if len(beams) > MAX_BEAMS or not all(1 <= each <= widest for each in beams):
        raise RefusalError(f"Give up to {MAX_BEAMS} beam sizes, each from 1 to {widest}.")
    if beams and not any("beam" in each.settings for each in recipes):
        raise RefusalError("None of these systems searches with a beam.")


def _weights(settings: Settings) -> int:
    if not isinstance(settings, TransformerSettings):
        return 0
    attention, feed_forward = 4 * settings.width, 2 * settings.feed_forward
    encoder = settings.encoder_layers * (attention + feed_forward)
    decoder = settings.decoder_layers * (2 * attention + feed_forward)
    embeddings = settings.vocabulary * (1 if settings.share_embeddings else 3)
    return settings.width * (encoder + decoder + embeddings)


def _check_limits(plan: Plan) -> None:
    if not 1 <= len(plan.directions) <= MAX_DIRECTIONS:
        raise RefusalError(f"An experiment has from 1 to {MAX_DIRECTIONS} directions.")
    for direction, count in Counter(plan.directions).items():
        if direction.source == direction.target or count > 1:
            raise RefusalError(f"{direction} repeats a language or a direction.")
    if not 1 <= plan.max_minutes <= MAX_MINUTES:
        raise RefusalError(f"The time limit is from 1 to {MAX_MINUTES:,} minutes.")
    if len(plan.corpora) > MAX_CORPORA:
        raise RefusalError(f"An experiment reads at most {MAX_CORPORA} corpora.")
    uses = Counter(each.corpus for each in plan.corpora if each.use != Use.MONO)
    if twice := [name for name, count in uses.items() if count > 1]:
        raise RefusalError(
            f"{twice[0]} is chosen twice. Without dev or test data of its own, an experiment "
            "holds some of the training data out."
        )


def _check_choice(plan: Plan, choice: Choice, corpus: Corpus) -> None:
    if not 1 <= choice.repeats <= (MAX_REPEATS if choice.use in (Use.TRAIN, Use.DICTIONARY) else 1):
        raise RefusalError(
            f"Only training data and word lists can be repeated, up to {MAX_REPEATS} times."
        )
    languages = set(corpus.languages)
    if choice.use == Use.MONO:
        is_useful = not languages.isdisjoint(plan.mono_languages)
    else:
        is_useful = any(map(languages.issuperset, plan.directions))
    if not is_useful:
        raise RefusalError(
            f"{corpus.name} has {', '.join(corpus.languages)}, which serves none of the directions."
        )
