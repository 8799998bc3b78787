"""The `segment` command."""

import click

from multitext.site.cli.segment.browsing import (
    close,
    edit,
    history,
    list_segments,
    reassign,
    reopen,
)
from multitext.site.cli.segment.scanning import apply_preview, check, fix, replace, undo

segment = click.Group(
    "segment",
    [
        *(list_segments, history, edit, reopen, reassign, close),
        *(check, fix, replace, undo, apply_preview),
    ],
)
