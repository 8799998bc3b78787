"""The `dataset` command."""

import click

from multitext.site.cli.dataset.importing import attach, import_files, update
from multitext.site.cli.dataset.managing import change, delete, export, relabel, show

dataset = click.Group(
    "dataset", [*(import_files, update, attach), *(export, relabel, change, show, delete)]
)
