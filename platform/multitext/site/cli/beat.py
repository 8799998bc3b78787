import click

from multitext.site.cli.background import run_celery


@click.command()
def beat() -> None:
    run_celery("beat")
