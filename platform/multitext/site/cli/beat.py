from pathlib import Path

import click

from multitext.site.cli.background import prepare, pulse_option, run_celery


@click.command()
@pulse_option
def beat(pulse: Path | None) -> None:
    prepare()
    run_celery("beat", pulse=pulse)
