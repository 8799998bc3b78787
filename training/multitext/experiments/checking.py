"""Refuse a plan that cannot work, or that asks too much of the site, before any work starts."""

from collections import Counter
from collections.abc import Sequence

from django.conf import settings

from multitext.engines.checking import check_directions
from multitext.engines.material import Direction
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError
from multitext.experiments import pretrained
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
from multitext.languages.wording import grouped, worded
from multitext.outside import checking as outside

MAX_BEAMS = 5
MAX_SEGMENTS = 5_000_000
"""In all the chosen corpora, each counted as often as it is repeated."""
MOST_ON_THE_CPU = {"weights": 100_000_000, "batch_tokens": 16_384, "beam": 200}
MOST_ON_A_GPU = {"weights": 1_000_000_000, "batch_tokens": 131_072, "beam": 200}


def check_plan(plan: Plan, *, gpu: bool) -> None:
    _check_limits(plan)
    recipe = plan.recipe
    check_directions(recipe, plan.directions)
    check_recipe(recipe, gpu=gpu)
    offered = corpora()
    chosen = [(each, corpus_in(offered, each.corpus)) for each in plan.corpora]
    if sum(corpus.size * each.repeats for each, corpus in chosen) > MAX_SEGMENTS:
        raise RefusalError(
            worded("An experiment reads at most {limit} segments.", limit=grouped(MAX_SEGMENTS))
        )
    for each, corpus in chosen:
        _check_choice(plan, each, corpus)
    needed = {Use.PRETRAIN, Use.TRAIN if recipe.learns or plan.chosen_for(Use.TRAIN) else Use.TEST}
    for use in (Use.TRAIN, Use.DEV, Use.TEST, Use.PRETRAIN):
        given = [corpus for each, corpus in chosen if each.use == use]
        for direction in plan.directions_for(use) if given or use in needed else []:
            if not any(corpus.serves(direction) for corpus in given):
                raise RefusalError(
                    worded(
                        "Choose “{use}” data that goes from {source} to {target}.",
                        use=use.label,
                        source=direction.source,
                        target=direction.target,
                    )
                )


def check_recipe(recipe: Recipe, *, gpu: bool) -> None:
    """A site is shared, so it allows less than the engines do."""
    if gpu and not recipe.kind.is_neural:
        raise RefusalError(
            worded("A {engine} model gains nothing from a GPU. Use the CPU.", engine=recipe.engine)
        )
    if not settings.REDIS_URL:  # a worker on another host has packages of its own
        recipe.kind.require_installed()
    pretrained.check_recipe(recipe)
    outside.check_recipe(recipe)
    asked = {**recipe.settings, "weights": recipe.engine_settings().weights}
    for name, most in (MOST_ON_A_GPU if gpu else MOST_ON_THE_CPU).items():
        if asked.get(name, 0) > most:
            fault = worded(
                "The recipe's {name} would be {asked}.", name=name, asked=grouped(asked[name])
            )
            limit = (
                worded("On a GPU, this site allows {most}.", most=grouped(most))
                if gpu
                else worded("On the CPU, this site allows {most}.", most=grouped(most))
            )
            raise RefusalError(f"{fault} {limit}")


def check_beams(beams: Sequence[int], recipes: Sequence[Recipe]) -> None:
    widest = MOST_ON_THE_CPU["beam"]
    if len(beams) > MAX_BEAMS or not all(1 <= each <= widest for each in beams):
        raise RefusalError(
            worded(
                "Give up to {limit} beam sizes, each from 1 to {widest}.",
                limit=MAX_BEAMS,
                widest=widest,
            )
        )
    if beams and not any("beam" in each.settings for each in recipes):
        raise RefusalError(worded("None of these systems searches with a beam."))


def _check_directions(directions: Sequence[Direction], *, edits: bool) -> None:
    if not 1 <= len(directions) <= MAX_DIRECTIONS:
        raise RefusalError(
            worded("An experiment has from 1 to {limit} directions.", limit=MAX_DIRECTIONS)
        )
    for direction, count in Counter(directions).items():
        if (direction.source == direction.target and not edits) or count > 1:
            raise RefusalError(
                worded(
                    "The direction from {source} to {target} is given twice, or has one "
                    "language twice.",
                    source=direction.source,
                    target=direction.target,
                )
            )


def _check_limits(plan: Plan) -> None:
    _check_directions(plan.directions, edits=plan.recipe.kind.edits)
    if plan.pretraining:
        _check_directions(plan.pretraining, edits=False)
    if not 1 <= plan.max_minutes <= MAX_MINUTES:
        raise RefusalError(
            worded("The time limit is from 1 to {limit} minutes.", limit=grouped(MAX_MINUTES))
        )
    if len(plan.corpora) > MAX_CORPORA:
        raise RefusalError(
            worded("An experiment reads at most {limit} corpora.", limit=MAX_CORPORA)
        )
    uses = Counter(each.corpus for each in plan.corpora if each.use not in (Use.MONO, Use.PRETRAIN))
    if twice := [name for name, count in uses.items() if count > 1]:
        raise RefusalError(
            worded(
                "{twice} is chosen twice. Without dev or test data of its own, an experiment "
                "holds some of the training data out.",
                twice=twice[0],
            )
        )


def _check_choice(plan: Plan, choice: Choice, corpus: Corpus) -> None:
    if not 1 <= choice.repeats <= (MAX_REPEATS if choice.use in (Use.TRAIN, Use.DICTIONARY) else 1):
        raise RefusalError(
            worded(
                "Only training data and word lists can be repeated, up to {limit} times.",
                limit=MAX_REPEATS,
            )
        )
    if choice.use == Use.MONO:
        is_useful = not set(corpus.languages).isdisjoint(plan.mono_languages)
    else:
        is_useful = any(map(corpus.serves, plan.directions_for(choice.use)))
    if not is_useful and plan.recipe.kind.edits:
        raise RefusalError(
            worded("{corpus} has no edits in that language. Choose a project.", corpus=corpus.name)
        )
    if not is_useful:
        raise RefusalError(
            worded(
                "{corpus} has {names}, which serves none of the directions.",
                corpus=corpus.name,
                names=", ".join(corpus.languages),
            )
        )
