import json
from collections.abc import Mapping, Sequence
from typing import Any

import click
from django import forms

from multitext.datasets.queries import dataset_named
from multitext.organizations.permissions import OPERATOR
from multitext.preparation import fields
from multitext.preparation.actions import start_run
from multitext.preparation.api.serializers import ToolOptionSerializer, WholeToolRunSerializer
from multitext.preparation.queries import run_numbered
from multitext.preparation.registry import TOOLS
from multitext.site.cli.arguments import dataset_argument, enter_path, json_option
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_json, print_records, say

tool = click.Group("tool")

name_argument = click.argument("name", type=click.Choice(list(TOOLS)))


@tool.command()
@dataset_argument
@name_argument
@json_option
def options(path: str, name: str, as_json: bool) -> None:
    """A tool's options, with the defaults and choices that they have for a dataset."""
    form = TOOLS[name].form(dataset_named(enter_path(path)))
    print_records([ToolOptionSerializer(each).data for each in form], as_json=as_json)


@tool.command()
@dataset_argument
@name_argument
@click.argument("settings", metavar="[OPTION=VALUE]...", nargs=-1)
@click.option("--detach", is_flag=True, help="Leave it to the site, and return.")
@json_option
def run(path: str, name: str, settings: Sequence[str], detach: bool, as_json: bool) -> None:
    """Run a tool on a dataset. A list has commas, and a switch is true or false."""
    dataset, chosen = dataset_named(enter_path(path)), TOOLS[name]
    values = dict(_setting(chosen.form.base_fields, each) for each in settings)
    job = start_run(OPERATOR, chosen, dataset, chosen.form.read(dataset, values))
    if detach:
        say(f"Started job {job.pk}.")
    elif as_json:
        print_json(WholeToolRunSerializer(run_numbered(follow(job).result["run"])).data)
    else:
        print_records(run_numbered(follow(job).result["run"]).outputs)


def _setting(known: Mapping[str, forms.Field], setting: str) -> tuple[str, Any]:
    name, has_value, value = setting.partition("=")
    if not has_value:
        raise click.UsageError(f"{setting!r} needs a value, as in {setting}=VALUE.")
    if isinstance(known.get(name), fields.Several):
        return name, value.split(",") if value else []
    if isinstance(known.get(name), forms.BooleanField | forms.IntegerField):
        try:
            return name, json.loads(value)
        except ValueError as error:
            raise click.UsageError(f"{name} takes a number, or true or false.") from error
    return name, value
