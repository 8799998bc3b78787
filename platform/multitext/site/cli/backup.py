from pathlib import Path

import click

from multitext.errors import RefusalError
from multitext.languages.wording import counted
from multitext.site.backups.layout import Manifest
from multitext.site.backups.taking import take_backup
from multitext.site.cli.printing import say
from multitext.site.data.emptiness import IS_EMPTY, site_is_empty


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE, once the new backup is whole.")
def backup(file: Path, overwrite: bool) -> None:
    if file.exists() and not overwrite:
        raise RefusalError(f"{file} exists. Choose another name, or add --overwrite.")
    if site_is_empty():
        if file.exists():  # as under cron, without the site's settings
            raise RefusalError(f"{IS_EMPTY} {file} is left as it is.")
        say(IS_EMPTY)
    say(f"Wrote {contents(take_backup(file))} to {file}. It holds the site's secrets.")


def contents(manifest: Manifest) -> str:
    lost = f" ({len(manifest.lost_files):,} more were missing)" if manifest.lost_files else ""
    rows, files = sum(manifest.rows.values()), len(manifest.files)
    return f"{counted(rows, 'row')} and {counted(files, 'file')}{lost}"
