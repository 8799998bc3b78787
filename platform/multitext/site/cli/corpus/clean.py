import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
import django

from multitext.checks.conventions import Conventions
from multitext.checks.defaults import defaults_for
from multitext.corpus.cleaning import clean as cleaning
from multitext.corpus.cleaning.recipes import STEPS, Recipe
from multitext.corpus.cleaning.steps import Knowledge
from multitext.formats.arguments import FILE, lines_of
from multitext.site.cli.corpus._input import FILE_OR_FOLDER, read_table
from multitext.site.cli.corpus._output import drafting
from multitext.site.cli.corpus._tool import run_tool, tool_options

STEP = click.Choice(list(STEPS))
LISTING = "\n".join(f"{name:<16} {step.__doc__}" for name, step in STEPS.items())


@click.command(epilog=f"\b\n{LISTING}")
@click.option("--recipe", "recipe_file", type=FILE, help="Run the steps of this file.")
@click.option("--step", "steps", type=STEP, metavar="STEP", multiple=True, help="Run only these.")
@click.option("--skip", type=STEP, metavar="STEP", multiple=True, help="Leave a step out.")
@click.option(
    "--set", "settings", metavar="STEP.OPTION=VALUE", multiple=True, help="As in length.max=35."
)
@click.option("--save-recipe", type=click.Path(dir_okay=False, path_type=Path), help="As TOML.")
@click.option(
    "--sample",
    "samples",
    type=FILE_OR_FOLDER,
    multiple=True,
    help="Text in a language that may have strayed in, with that language in its name.",
)
@click.option("--org", help="Use this organization's rules of writing.")
@tool_options
def clean(
    recipe_file: Path | None,
    steps: Sequence[str],
    skip: Sequence[str],
    settings: Sequence[str],
    save_recipe: Path | None,
    samples: Sequence[Path],
    org: str | None,
    **shared: Any,
) -> None:
    """Mend texts and drop bad rows, listing each with its reason.

    Unless told otherwise, it runs all the steps below but the last.
    """
    recipe = _adjusted(_recipe(recipe_file, steps), skip, settings)
    knowledge = Knowledge(_conventions(org), _samples(samples))
    with ExitStack() as stack:
        if save_recipe:
            draft = stack.enter_context(drafting(save_recipe, [*shared["files"], *samples]))
            draft.write_text(recipe.as_toml(), encoding="utf-8")
        run_tool(partial(cleaning.clean, knowledge=knowledge), recipe, **shared)


def _recipe(file: Path | None, steps: Sequence[str]) -> Recipe:
    if file and steps:
        raise click.UsageError("Give either --recipe or --step.")
    if file:
        return Recipe.from_toml("\n".join(lines_of(file, "utf-8")))
    return Recipe.from_data({"name": name} for name in steps) if steps else Recipe()


def _adjusted(recipe: Recipe, skip: Sequence[str], settings: Sequence[str]) -> Recipe:
    steps = [step for step in recipe.as_data() if step["name"] not in skip]
    for setting in settings:
        key, _, value = setting.partition("=")
        name, _, option = key.partition(".")
        named = [step for step in steps if step["name"] == name]
        if not (named and option and value):
            raise click.UsageError(
                f"{setting!r} sets nothing of a step that runs, as length.max=35."
            )
        for step in named:
            step[option] = value
            with suppress(ValueError):
                step[option] = json.loads(value)
    return Recipe.from_data(steps)


def _samples(paths: Sequence[Path]) -> dict[str, list[str]]:
    samples: dict[str, list[str]] = {}
    for table in (read_table([path], "utf-8") for path in paths):
        for row in table.rows:
            for language, text in zip(table.columns, row.texts, strict=True):
                samples.setdefault(language, []).append(text)
    return samples


def _conventions(org: str | None) -> Callable[[str], Conventions]:
    if not org:
        return defaults_for
    django.setup()
    from multitext.conventions.queries import conventions_of
    from multitext.site.cli.arguments import enter

    enter(org)
    return conventions_of
