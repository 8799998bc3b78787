import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

import click

from multitext.engines.commands.files import FILE, encoding_option, lines_of
from multitext.engines.material import Direction
from multitext.engines.tables import described
from multitext.experiments import actions, plans, queries, uploads
from multitext.experiments.api.serializers import ExperimentDetailSerializer
from multitext.experiments.choosing import with_options
from multitext.experiments.comparing.files import content_of
from multitext.experiments.corpora import corpora
from multitext.experiments.models import Experiment
from multitext.formats.sources import Source
from multitext.languages.codes import parse_code
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, enter_path, json_option
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_json, print_records, say

experiment = click.Group("experiment")

path_argument = click.argument("path", metavar="ORG/EXPERIMENT")
corpus_option = partial(click.option, multiple=True, metavar="CORPUS")
detach_option = click.option("--detach", is_flag=True, help="Leave it to the site, and return.")
test_option = click.option(
    "--test", required=True, metavar="CORPUS", help="Or `experiment:NAME`, for its test data."
)
direction_option = click.option(
    "--direction", required=True, type=(str, str), metavar="SOURCE TARGET"
)


@experiment.command()
@path_argument
@click.option("--direction", "directions", type=(str, str), multiple=True, metavar="SOURCE TARGET")
@corpus_option("--train", help="See `experiment corpora`. Given twice, it counts twice.")
@corpus_option("--dev", help="For tuning. Held out of the training data, if not given.")
@corpus_option("--test", help="For the score. Held out of the training data, if not given.")
@corpus_option("--mono", help="Monolingual text.")
@corpus_option("--dictionary", help="A word list.")
@corpus_option("--pretrain", help="Related pairs, which a network learns first.")
@click.option(
    "--pretrain-direction", "pretraining", type=(str, str), multiple=True, metavar="SOURCE TARGET"
)
@click.option("--parent", default="", metavar="EXPERIMENT", help="Fine-tune its model.")
@click.option("--model", default="", help="A pretrained model, in place of the recipe's.")
@click.option("--endpoint", default="", help="For an LLM, if several are turned on.")
@click.option("--max-requests", type=int, help="An LLM's budget, in place of the recipe's.")
@click.option("--recipe", default=plans.DEFAULT_RECIPE, metavar="NAME|FILE", show_default=True)
@click.option("--gpu", is_flag=True, help="Leave the training to a GPU worker.")
@click.option("--max-minutes", default=plans.DEFAULT_MINUTES, show_default=True)
@detach_option
def start(
    path: str,
    directions: Sequence[tuple[str, str]],
    pretraining: Sequence[tuple[str, str]],
    parent: str,
    model: str,
    endpoint: str,
    max_requests: int | None,
    recipe: str,
    gpu: bool,
    max_minutes: int,
    detach: bool,
    **uses: Sequence[str],
) -> None:
    """Train a model, show its log, and print its scores."""
    slug = enter_path(path)
    own = lines_of(Path(recipe), "utf-8") if Path(recipe).is_file() else []
    plan = plans.Plan(
        with_options(plans.choose_recipe(recipe, "\n".join(own)), model, endpoint, max_requests),
        [_direction(each) for each in directions],
        [
            plans.Choice(name, use, n)
            for use in plans.Use.values
            for name, n in Counter(uses[use]).items()
        ],
        max_minutes,
        parent,
        [_direction(each) for each in pretraining],
    )
    _see_through(actions.start_experiment(OPERATOR, plan, slug=slug, gpu=gpu), detach=detach)


@experiment.command()
@path_argument
@click.option("--gpu/--cpu", default=None, help="As before, if neither is given.")
@detach_option
def resume(path: str, gpu: bool | None, detach: bool) -> None:
    """Go on from the checkpoint, or follow an experiment that is under way."""
    found = _named(path)
    actions.resume_experiment(OPERATOR, found, gpu=gpu)
    _see_through(found, detach=detach)


@experiment.command()
@path_argument
def cancel(path: str) -> None:
    """Stop training, and keep the checkpoint."""
    found = _named(path)
    actions.cancel_experiment(OPERATOR, found)
    say(f"{found}: {found.job.state}.")


@experiment.command()
@path_argument
def delete(path: str) -> None:
    """Delete an experiment, with its snapshot, checkpoint and model."""
    actions.delete_experiment(OPERATOR, _named(path))


@experiment.command("list")
@click.argument("org")
@json_option
def list_experiments(org: str, as_json: bool) -> None:
    """The experiments, newest first."""
    enter(org)
    records = [
        {"name": e.slug, "recipe": e.plan.recipe.name, "state": e.job.state, "error": e.job.error}
        for e in queries.experiments()
    ]
    print_records(records, as_json=as_json)


@experiment.command("corpora")
@click.argument("org")
@json_option
def list_corpora(org: str, as_json: bool) -> None:
    """The datasets, projects, releases and glossary that a model can learn from."""
    enter(org)
    records = [
        {"name": e.name, "evaluation_set": e.is_evaluation, "languages": list(e.languages)}
        for e in corpora().values()
    ]
    print_records(records, as_json=as_json)


@experiment.command()
@path_argument
@json_option
def show(path: str, as_json: bool) -> None:
    """Its log, data and scores. The JSON has its curves and sample outputs too."""
    found = _named(path)
    if as_json:
        print_json(ExperimentDetailSerializer(found).data)
    else:
        click.echo(f"{found.job.log}{found}: {found.job.state}.")
        _print_results(found)


@experiment.command()
@click.argument("org")
@click.argument("names", metavar="BASELINE OTHER...", nargs=-1)
@click.option("--corrected", default="", metavar="CORPUS", help="The test data, corrected.")
@click.option("--beam", "beams", type=int, multiple=True, help="Besides each model's own.")
@click.option("--csv", type=click.File("wb", lazy=True), help="Write a table too.")
@json_option
def compare(
    org: str,
    names: Sequence[str],
    corrected: str,
    beams: Sequence[int],
    csv: IO[bytes] | None,
    as_json: bool,
) -> None:
    """Set test scores side by side, with p-values by paired bootstrap."""
    enter(org)
    chosen = [queries.experiment_named(each) for each in names]
    job = follow(actions.start_comparison(OPERATOR, chosen, corrected, beams))
    if csv:
        csv.write(content_of(job, "csv"))
    if as_json:
        print_json(job.result["directions"])
        return
    records = [
        {"experiment": row["experiment"], "beam": row.get("beam"), **_record(row | scores)}
        for each in job.result["directions"]
        for row in each["scores"]
        for scores in (
            [{}, row["corrected"] | {"use": "corrected"}] if "corrected" in row else [{}]
        )
    ]
    print_records(records)


@experiment.command()
@click.argument("org")
@test_option
@direction_option
@click.option("--output", required=True, type=click.File("wb", lazy=True))
def sources(org: str, test: str, direction: tuple[str, str], output: IO[bytes]) -> None:
    """Save the test sources, for another system to translate."""
    enter(org)
    content = uploads.sources_of(test, _direction(direction)).getvalue()
    output.write(content)


@experiment.command()
@path_argument
@click.argument("file", type=FILE)
@test_option
@direction_option
@encoding_option
def upload(path: str, file: Path, test: str, direction: tuple[str, str], encoding: str) -> None:
    """Score another system's translations of the test sources, a line each."""
    slug, chosen = enter_path(path), _direction(direction)
    found = uploads.upload_output(
        OPERATOR, test, chosen, Source.at(file), slug=slug, encoding=encoding
    )
    _see_through(found, detach=False)


@experiment.command()
@path_argument
@click.argument("sentence")
@click.option("--direction", type=(str, str), metavar="SOURCE TARGET", help="If it has several.")
def translate(path: str, sentence: str, direction: tuple[str, str] | None) -> None:
    """Try the model on a sentence."""
    chosen = _direction(direction) if direction else None
    job = actions.start_translation(OPERATOR, _named(path), sentence, chosen)
    click.echo(follow(job).result["translation"])


@experiment.command()
@path_argument
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def download(path: str, output: Path) -> None:
    """Save the model's folder as a zip."""
    found = _named(path)
    with queries.model_file(found) as stored, output.open("wb") as file:
        shutil.copyfileobj(stored, file)


def _direction(codes: Sequence[str]) -> Direction:
    return Direction(*map(parse_code, codes))


def _named(path: str) -> Experiment:
    return queries.experiment_named(enter_path(path))


def _see_through(found: Experiment, *, detach: bool) -> None:
    if not detach:
        follow(found.job)
        found.refresh_from_db()
        _print_results(found)


def _print_results(found: Experiment) -> None:
    for records in filter(None, (found.counts, [_record(each) for each in found.scores])):
        print_records(records)


def _record(scores: Mapping[str, Any]) -> dict[str, object]:
    record = {name: scores[name] for name in ("source", "target", "use", "length_ratio")}
    record |= {name: described(scores, name) for name in scores["intervals"]}
    if not scores.get("same_test_data", True):
        record["use"] = "other test data"
    return record | {"unrelated": [f"{v:.2f} {k}" for k, v in scores["unrelated"].items()]}
