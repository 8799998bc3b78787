import click

from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import enter_path, json_option, project_argument
from multitext.site.cli.following import follow
from multitext.site.cli.printing import print_records
from multitext.spotchecks import actions, queries
from multitext.spotchecks.api import MisfitSerializer
from multitext.workflows.models import Project
from multitext.workflows.queries import project_named

spotcheck = click.Group("spotcheck")

COLUMNS = ("rank", "segment", "score", "has_changed", "source", "text")


@spotcheck.command()
@project_argument
@click.option("--model", default="", metavar="EXPERIMENT", help="Else it learns from the project.")
@click.option("--source", default="", metavar="LANG", help="If the dataset has several.")
@json_option
def rank(path: str, model: str, source: str, as_json: bool) -> None:
    """Make a new list of the finished segments that fit worst, and print it."""
    project = project_named(enter_path(path))
    follow(actions.start_ranking(OPERATOR, project, model, source))
    _print(project, as_json)


@spotcheck.command("list")
@project_argument
@json_option
def list_unchecked(path: str, as_json: bool) -> None:
    """What is left to check of the latest list."""
    _print(project_named(enter_path(path)), as_json)


def _print(project: Project, as_json: bool) -> None:
    suspects = queries.suspects_of(project, list(queries.misfits_of(project, checked=False)))
    records = [MisfitSerializer(each).data for each in suspects]
    brief = [{name: each[name] for name in COLUMNS} for each in records]
    print_records(records if as_json else brief, as_json=as_json)
