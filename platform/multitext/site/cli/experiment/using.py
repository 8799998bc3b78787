import shutil
from pathlib import Path

import click

from multitext.disk import whole_file
from multitext.experiments import actions, queries
from multitext.experiments.api.serializers import ExperimentDetailSerializer
from multitext.experiments.corpora import corpora, sizes_of
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter, json_option
from multitext.site.cli.experiment._shared import (
    direction_of,
    named,
    path_argument,
    print_results,
)
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_json, print_records, say


@click.command("list")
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


@click.command("corpora")
@click.argument("org")
@json_option
def list_corpora(org: str, as_json: bool) -> None:
    """What a model can learn from. A project counts its finished segments."""
    enter(org)
    offered = corpora().values()
    sizes = sizes_of(offered)
    records = [
        {
            "name": e.name,
            "segments": sizes[e.name],
            "evaluation_set": e.is_evaluation,
            "languages": list(e.languages),
        }
        for e in offered
    ]
    print_records(records, as_json=as_json)


@click.command()
@path_argument
@json_option
def show(path: str, as_json: bool) -> None:
    """Its log, data and scores. The JSON has its curves and sample outputs too."""
    found = named(path)
    if as_json:
        print_json(ExperimentDetailSerializer(found).data)
    else:
        click.echo(f"{found.job.log}{found}: {found.job.state}.")
        print_results(found)


@click.command()
@path_argument
@click.argument("sentence")
@click.option("--direction", type=(str, str), metavar="SOURCE TARGET", help="If it has several.")
def translate(path: str, sentence: str, direction: tuple[str, str] | None) -> None:
    """Try the model on a sentence."""
    chosen = direction_of(direction) if direction else None
    job = actions.start_translation(OPERATOR, named(path), sentence, chosen)
    click.echo(follow(job).result["translation"])


@click.command()
@path_argument
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def download(path: str, output: Path) -> None:
    """Save the model's folder as a zip."""
    found = named(path)
    with queries.model_file(found) as stored, whole_file(output) as file:
        shutil.copyfileobj(stored, file)
    say(f"Saved {output}. Unzipped, it is a folder for `multitext model translate`.")
