from pathlib import Path

import click

from multitext.site.backups.restoring import restore_backup
from multitext.site.cli.backup import contents
from multitext.site.cli.printing import say


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    manifest = restore_backup(file)
    say(f"Restored {contents(manifest)} as of {manifest.taken_at:%Y-%m-%d %H:%M} UTC.")
    say("Start the site, or restart it if it is running.")
