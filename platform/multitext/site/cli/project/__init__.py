"""The `project` command."""

import click

from multitext.site.cli.project.managing import change, create, delete, export, show
from multitext.site.cli.project.staffing import reservations, reserve, team, unreserve

project = click.Group(
    "project", [*(create, change, export, show, delete), *(team, reserve, reservations, unreserve)]
)
