"""The `experiment` command, which works on a site's corpora."""

import click

from multitext.site.cli.experiment.comparing import compare, sources, upload
from multitext.site.cli.experiment.training import cancel, delete, resume, start
from multitext.site.cli.experiment.using import (
    download,
    list_corpora,
    list_experiments,
    show,
    translate,
)

experiment = click.Group(
    "experiment",
    [
        *(start, resume, cancel, delete),
        *(list_experiments, list_corpora, show, translate, download),
        *(compare, sources, upload),
    ],
)
