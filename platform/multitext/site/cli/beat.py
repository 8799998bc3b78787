import click

from multitext.site.cli.background import prepare, run_celery


@click.command()
def beat() -> None:
    prepare()
    run_celery("beat")
