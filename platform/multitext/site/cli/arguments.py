"""The arguments and options that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from multitext.formats.registry import FORMATS
from multitext.organizations.models import Organization
from multitext.organizations.queries import organization_named
from multitext.organizations.scopes import scope
from multitext.site.data.database import migrate


def enter(slug: str) -> Organization:
    """Run the rest of the command in an organization's scope."""
    migrate()
    organization = organization_named(slug)
    click.get_current_context().with_resource(scope(organization.pk))
    return organization


def enter_path(path: str) -> str:
    """Enter the organization of `ORG/NAME`, and return the name."""
    slug, _, name = path.partition("/")
    if not (slug and name):
        raise click.UsageError(f"{path!r} needs an organization and a name, as in nko/seed.")
    enter(slug)
    return name


def given(options: Mapping[str, Any]) -> Any:
    """The options that the user gave, as keyword arguments for an action."""
    return {name: value for name, value in options.items() if value is not None}


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
format_option = click.option("--format", required=True, type=click.Choice(list(FORMATS)))
output_option = click.option(
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="A folder for `lines`, otherwise a file.",
)
project_argument = click.argument("path", metavar="ORG/PROJECT")
dataset_argument = click.argument("path", metavar="ORG/DATASET")
